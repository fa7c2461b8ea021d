"""A run's life, as a table. Its state says whom it waits for, and its stage says how far the work has come."""

from enum import Enum, auto

from django.db import models

from core.errors import WrongState


class Stage(models.TextChoices):
    """Whenever a run is set to work, it goes on from here."""

    PREPARE = "prepare"
    WORK = "work"
    VERIFY = "verify"
    # The operator has changed the result, so what the verifiers find goes to them and not to the agent.
    RECHECK = "recheck"
    # The operator has accepted it. It stays at this stage while the checks run again on the merged work.
    LAND = "land"


class State(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    WAITING = "waiting", "Parked"
    NEEDS_YOU = "needs_you", "Needs you"
    PAUSED = "paused"
    REVIEW = "review", "Ready for review"
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    STOPPED = "stopped"
    FAILED = "failed"
    INTERRUPTED = "interrupted"


# In these states a run needs no resume. A runner is driving it, unless it rests.
LIVE = frozenset({State.QUEUED, State.RUNNING, State.WAITING, State.NEEDS_YOU})
HALTED = frozenset({State.PAUSED, State.FAILED, State.INTERRUPTED})
# In these the operator can try the result, change it and accept it.
IN_HAND = HALTED | {State.REVIEW}
# In these, no other run may have its goal or work in the files that it locks.
OPEN = LIVE | HALTED | {State.REVIEW}


class Move(Enum):
    ASK = auto()
    ANSWER = auto()
    PARK = auto()
    WAKE = auto()
    GO_ON = auto()
    QUEUE = auto()
    REST_UNANSWERED = auto()
    POSTPONE = auto()
    PAUSE = auto()
    FAIL = auto()
    INTERRUPT = auto()
    GIVE_UP = auto()
    RESUME = auto()
    FINISH = auto()
    SEND_BACK = auto()
    ACCEPT = auto()
    CHECK_AGAIN = auto()
    ACCEPT_AS_CHECKED = auto()
    REJECT = auto()
    UNDO = auto()
    STOP = auto()


# After these its runner ends, and it rests: until autopilot starts it, until it is answered, or until a time.
RESTING = frozenset({Move.QUEUE, Move.REST_UNANSWERED, Move.POSTPONE})

TRANSITIONS: dict[Move, tuple[frozenset[State], State]] = {
    Move.ASK: (LIVE, State.NEEDS_YOU),
    Move.ANSWER: (frozenset({State.NEEDS_YOU}), State.RUNNING),
    Move.PARK: (LIVE, State.WAITING),
    Move.WAKE: (frozenset({State.WAITING}), State.RUNNING),
    Move.GO_ON: (LIVE, State.RUNNING),
    Move.QUEUE: (OPEN, State.QUEUED),
    Move.REST_UNANSWERED: (frozenset({State.NEEDS_YOU}), State.NEEDS_YOU),
    Move.POSTPONE: (LIVE, State.WAITING),
    Move.PAUSE: (LIVE, State.PAUSED),
    Move.FAIL: (LIVE, State.FAILED),
    Move.INTERRUPT: (LIVE, State.INTERRUPTED),
    Move.GIVE_UP: (frozenset({State.INTERRUPTED}), State.PAUSED),
    Move.RESUME: (HALTED, State.RUNNING),
    Move.FINISH: (frozenset({State.RUNNING}), State.REVIEW),
    Move.SEND_BACK: (frozenset({State.REVIEW}), State.RUNNING),
    Move.ACCEPT: (IN_HAND, State.ACCEPTED),
    Move.CHECK_AGAIN: (IN_HAND, State.RUNNING),
    Move.ACCEPT_AS_CHECKED: (frozenset({State.RUNNING}), State.ACCEPTED),
    Move.REJECT: (OPEN | {State.STOPPED}, State.REJECTED),
    Move.UNDO: (frozenset({State.ACCEPTED}), State.REJECTED),
    Move.STOP: (OPEN, State.STOPPED),
}


def allows(state: str, move: Move) -> bool:
    return state in TRANSITIONS[move][0]


def require(state: str, among: frozenset[State]) -> None:
    if state not in among:
        raise WrongState(f"The run's state is {state}, which does not allow this; look at it again.")


def require_move(state: str, move: Move) -> None:
    require(state, TRANSITIONS[move][0])


def after(state: str, move: Move) -> State:
    require_move(state, move)
    return target_of(move)


def target_of(move: Move) -> State:
    return TRANSITIONS[move][1]
