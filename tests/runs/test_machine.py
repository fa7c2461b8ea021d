"""What must hold of a run's life, whatever the table of transitions says."""

from itertools import product

import pytest

from core.errors import WrongState
from runs.machine import HALTED, LIVE, OPEN, Signal, State, after, allows

MOVES = [(state, signal, after(state, signal)) for state, signal in product(State, Signal) if allows(state, signal)]


def reachable_from(state, *, without=()):
    found = {state}
    while more := {end for start, signal, end in MOVES if start in found and signal not in without} - found:
        found |= more
    return found


def ways_into(*states):
    return {(start, signal) for start, signal, end in MOVES if end in states and start not in states}


def test_new_run_can_reach_every_state():
    assert reachable_from(State.RUNNING) == set(State)


def test_every_signal_has_a_use():
    assert {signal for _, signal, _ in MOVES} == set(Signal)


def test_run_that_is_over_can_only_be_undone():
    assert {(start, signal) for start, signal, _ in MOVES if start not in OPEN} == {(State.ACCEPTED, Signal.UNDO)}
    assert not reachable_from(State.ACCEPTED) & OPEN


@pytest.mark.parametrize("state", sorted(OPEN))
def test_open_run_can_be_stopped_at_once(state):
    assert after(state, Signal.STOP) == State.STOPPED


@pytest.mark.parametrize("state", sorted(OPEN))
def test_open_run_can_still_come_to_be_accepted(state):
    assert State.ACCEPTED in reachable_from(state)


@pytest.mark.parametrize("state", sorted(LIVE))
@pytest.mark.parametrize("signal", [Signal.PAUSE, Signal.FAIL, Signal.INTERRUPT])
def test_live_run_can_be_halted_whatever_it_is_doing(state, signal):
    assert after(state, signal) in HALTED


def test_only_a_live_run_halts():
    assert {start for start, _, end in MOVES if end in HALTED and start not in HALTED} == LIVE


def test_work_is_accepted_only_from_review_or_by_the_checks_that_accept_began():
    assert ways_into(State.ACCEPTED) == {(State.REVIEW, Signal.ACCEPT), (State.RUNNING, Signal.PASS_RECHECK)}


def test_run_that_waits_for_something_cannot_reach_review():
    assert ways_into(State.REVIEW) == {(State.RUNNING, Signal.FINISH)}


@pytest.mark.parametrize("state", sorted(OPEN - LIVE))
def test_only_the_operator_or_autopilots_queue_sets_a_run_to_work_again(state):
    ways_on = {Signal.RESUME, Signal.SEND_BACK, Signal.RECHECK, Signal.QUEUE}

    assert reachable_from(state, without=ways_on) & LIVE == set()


@pytest.mark.parametrize(("signal", "state"), [(Signal.ANSWER, State.NEEDS_YOU), (Signal.WAKE, State.WAITING)])
def test_end_of_one_kind_of_wait_does_not_end_another(signal, state):
    assert [start for start in State if allows(start, signal)] == [state]


def test_move_that_is_not_allowed_is_refused_by_the_name_of_the_state():
    with pytest.raises(WrongState, match="state is paused"):
        after(State.PAUSED, Signal.ACCEPT)
