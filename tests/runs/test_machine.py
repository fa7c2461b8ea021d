"""What must hold of a run's life, whatever the table of transitions says."""

from itertools import product

import pytest

from core.errors import WrongState
from runs.machine import HALTED, LIVE, OPEN, Move, State, after, allows

MOVES = [(state, move, after(state, move)) for state, move in product(State, Move) if allows(state, move)]


def reachable_from(state, *, without=()):
    found = {state}
    while more := {end for start, move, end in MOVES if start in found and move not in without} - found:
        found |= more
    return found


def test_new_run_can_reach_every_state():
    assert reachable_from(State.RUNNING) == set(State)


def test_every_move_has_a_use():
    assert {move for _, move, _ in MOVES} == set(Move)


def test_run_that_is_over_is_never_open_again():
    assert not reachable_from(State.STOPPED) & OPEN
    assert not reachable_from(State.REJECTED) & OPEN
    assert not reachable_from(State.ACCEPTED) & OPEN


@pytest.mark.parametrize("state", sorted(OPEN))
def test_open_run_can_be_stopped_at_once(state):
    assert after(state, Move.STOP) == State.STOPPED


@pytest.mark.parametrize("state", sorted(OPEN))
def test_open_run_can_still_come_to_be_accepted(state):
    assert State.ACCEPTED in reachable_from(state)


@pytest.mark.parametrize("state", sorted(LIVE))
@pytest.mark.parametrize("move", [Move.PAUSE, Move.FAIL, Move.INTERRUPT])
def test_live_run_can_be_halted_whatever_it_is_doing(state, move):
    assert after(state, move) in HALTED


def test_only_a_live_run_halts():
    assert {start for start, _, end in MOVES if end in HALTED and start not in HALTED} == LIVE


@pytest.mark.parametrize("state", sorted(OPEN - LIVE))
def test_only_the_operator_or_autopilots_queue_sets_a_run_to_work_again(state):
    ways_on = {Move.RESUME, Move.SEND_BACK, Move.CHECK_AGAIN, Move.QUEUE}

    assert reachable_from(state, without=ways_on) & LIVE == set()


def test_move_that_is_not_allowed_is_refused_by_the_name_of_the_state():
    with pytest.raises(WrongState, match="state is paused"):
        after(State.PAUSED, Move.SEND_BACK)
