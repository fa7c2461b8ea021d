"""A run's life. It knows neither agent, and no other code changes a run's state."""

from enum import Enum, auto

from django.db import models

from core.errors import WrongState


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
# In these, no other run may have its goal or work in the files that it locks.
OPEN = LIVE | HALTED | {State.REVIEW}


class Signal(Enum):
    ASK = auto()
    ANSWER = auto()
    PARK = auto()
    WAKE = auto()
    REARM = auto()
    # Its runner ends, and it rests: until it has a slot, until it is answered, or until a time.
    QUEUE = auto()
    SHELVE = auto()
    POSTPONE = auto()
    PAUSE = auto()
    FAIL = auto()
    INTERRUPT = auto()
    GIVE_UP = auto()
    RESUME = auto()
    FINISH = auto()
    SEND_BACK = auto()
    ACCEPT = auto()
    # The operator has accepted, and the checks must first pass on the work as merged with the folder.
    RECHECK = auto()
    PASS_RECHECK = auto()
    REJECT = auto()
    UNDO = auto()
    STOP = auto()


RESTING = frozenset({Signal.QUEUE, Signal.SHELVE, Signal.POSTPONE})

TRANSITIONS: dict[Signal, tuple[frozenset[State], State]] = {
    Signal.ASK: (LIVE, State.NEEDS_YOU),
    Signal.ANSWER: (frozenset({State.NEEDS_YOU}), State.RUNNING),
    Signal.PARK: (LIVE, State.WAITING),
    Signal.WAKE: (frozenset({State.WAITING}), State.RUNNING),
    Signal.REARM: (LIVE, State.RUNNING),
    Signal.QUEUE: (OPEN, State.QUEUED),
    Signal.SHELVE: (frozenset({State.NEEDS_YOU}), State.NEEDS_YOU),
    Signal.POSTPONE: (LIVE, State.WAITING),
    Signal.PAUSE: (LIVE, State.PAUSED),
    Signal.FAIL: (LIVE, State.FAILED),
    Signal.INTERRUPT: (LIVE, State.INTERRUPTED),
    Signal.GIVE_UP: (frozenset({State.INTERRUPTED}), State.PAUSED),
    Signal.RESUME: (HALTED, State.RUNNING),
    Signal.FINISH: (frozenset({State.RUNNING}), State.REVIEW),
    Signal.SEND_BACK: (frozenset({State.REVIEW}), State.RUNNING),
    Signal.ACCEPT: (frozenset({State.REVIEW}), State.ACCEPTED),
    Signal.RECHECK: (frozenset({State.REVIEW}), State.RUNNING),
    Signal.PASS_RECHECK: (frozenset({State.RUNNING}), State.ACCEPTED),
    Signal.REJECT: (OPEN, State.REJECTED),
    Signal.UNDO: (frozenset({State.ACCEPTED}), State.REJECTED),
    Signal.STOP: (OPEN, State.STOPPED),
}


def allows(state: str, signal: Signal) -> bool:
    return state in TRANSITIONS[signal][0]


def require(state: str, among: frozenset[State]) -> None:
    if state not in among:
        raise WrongState(f"The run's state is {state}, which does not allow this; look at it again.")


def require_signal(state: str, signal: Signal) -> None:
    require(state, TRANSITIONS[signal][0])


def after(state: str, signal: Signal) -> State:
    require_signal(state, signal)
    return TRANSITIONS[signal][1]
