"""What the operator can do with a run. Call these on the server's loop."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from uuid import UUID
from weakref import WeakValueDictionary

from agents.drivers import driver_of
from chat.turns.seats import Seat, seat_take
from core import background
from core.caller import Caller
from core.errors import InvalidPayload, NotFound, WriteFailed, WrongState
from core.redaction import hide_our_tokens
from missions.models import Activity
from missions.services.activity import activity_record
from missions.services.missions import goal_tick
from runs import instructions, machine, selectors
from runs.checks import all_not_yet_run
from runs.leg import Leg
from runs.limits import RUN_LIMITS
from runs.machine import Signal, State
from runs.models import Run
from runs.places import place_of
from runs.records import Record
from runs.runner import RUNS, Runner

WOKEN_BY_HAND = "Wait no longer. Go on with the goal."
STORE_SECONDS = 30

_locks: WeakValueDictionary[UUID, asyncio.Lock] = WeakValueDictionary()


def lock_of(run_id: UUID) -> asyncio.Lock:
    return _locks.setdefault(run_id, asyncio.Lock())


def seat_for(run: Run, *, even_if_full: bool = False) -> Seat:
    return seat_take(is_in_use=lambda: run.state == State.RUNNING, even_if_full=even_if_full)


async def run_pause(*, run_id: UUID, caller: Caller) -> Run:
    """A run whose checks have just passed goes to review instead."""
    async with _acting_on(run_id, "Asked to pause", caller) as record:
        await _halt(record, Signal.PAUSE, "You paused it.", caller)
    return record.snapshot()


async def run_resume(*, run_id: UUID, caller: Caller) -> Run:
    async with _acting_on(run_id, "Resumed", caller) as record:
        _go_on(record, Signal.RESUME, caller)
    return record.snapshot()


async def run_stop(*, run_id: UUID, caller: Caller) -> Run:
    async with _acting_on(run_id, "Stopped", caller) as record:
        await _halt(record, Signal.STOP, "You stopped it.", caller)
        await place_of(record.run).release()
    return record.snapshot()


async def run_accept(*, run_id: UUID, caller: Caller) -> Run:
    async with _acting_on(run_id, "Accepted", caller) as record:
        run = record.run
        machine.require_signal(run.state, Signal.ACCEPT)
        await background.in_thread(goal_tick, mission_id=run.mission_id, goal_id=run.goal_id, done=True, caller=caller)
        await record.move(Signal.ACCEPT, caller=caller)
        await place_of(run).release()
    return record.snapshot()


async def run_wake(*, run_id: UUID, caller: Caller) -> Run:
    async with _acting_on(run_id, "Woke", caller) as record:
        run = record.run
        machine.require_signal(run.state, Signal.WAKE)
        await _deliver(record, WOKEN_BY_HAND, caller)
    return record.snapshot()


async def run_check(*, run_id: UUID, caller: Caller) -> Run:
    """End a parked run's wait, and go to its checks while its processes still run."""
    async with _acting_on(run_id, "Went to the checks of", caller) as record:
        run = record.run
        machine.require_signal(run.state, Signal.WAKE)
        if leg := _leg_of(run):
            leg.declare_done()
            record.move(Signal.WAKE, caller=caller)
    return record.snapshot()


async def run_message(*, run_id: UUID, text: str, caller: Caller) -> Run:
    """It goes before the loop. In review it sends the work back, and on a halted run it waits for the resume."""
    text = hide_our_tokens(text)
    async with _acting_on(run_id, "Sent a message to", caller) as record:
        run = record.run
        machine.require(run.state, machine.OPEN)
        await _deliver(record, text, caller)
    return record.snapshot()


async def run_subgoal_add(*, run_id: UUID, text: str, caller: Caller) -> Run:
    text = " ".join(hide_our_tokens(text).split())
    async with _acting_on(run_id, "Added a criterion to", caller) as record:
        run = record.run
        machine.require(run.state, machine.LIVE | machine.HALTED)
        if text not in run.subgoals:
            if len(run.subgoals) >= RUN_LIMITS.subgoals:
                raise InvalidPayload.for_fields({"text": f"Remove one first: a run takes {RUN_LIMITS.subgoals}."})
            instructions.require_judgeable(run, also=text, field="text")
            run.subgoals, run.awaits_checks = [*run.subgoals, text], False
            await _rearm(record, caller)
    return record.snapshot()


async def run_subgoal_remove(*, run_id: UUID, text: str, caller: Caller) -> Run:
    async with _acting_on(run_id, "Removed a criterion from", caller) as record:
        run = record.run
        machine.require(run.state, machine.LIVE | machine.HALTED)
        if text not in run.subgoals:
            raise NotFound("The run has no such criterion; give its exact text.")
        run.subgoals = [one for one in run.subgoals if one != text]
        run.unsent = [*run.unsent, f"This is no longer needed: {text}"]
        await _rearm(record, caller)
    return record.snapshot()


async def run_answer(
    *, run_id: UUID, request_id: str, allow: bool | None, text: str | None, choices: Sequence[str] = (), caller: Caller
) -> Run:
    async with _acting_on(run_id, "Answered a request in", caller) as record:
        run = record.run
        leg = _leg_of(run)
        if not (leg and leg.turn):
            raise WrongState("The run waits for no answer; look at it again.")
        leg.turn.answer(request_id, allow=allow, text=text, choices=choices)
    return record.snapshot()


@asynccontextmanager
async def _acting_on(run_id: UUID, verb: str, caller: Caller) -> AsyncIterator[Record]:
    """One action at a time. While a runner is at work, its record of the run is the true one."""
    async with lock_of(run_id):
        if (runner := RUNS.get(run_id)) and not runner.run.is_live:
            # It is storing its ending, and must be gone before another can start.
            await RUNS.wait(run_id, seconds=STORE_SECONDS)
            if run_id in RUNS:
                raise WriteFailed("The run's ending could not be stored yet; check the disk, then try again.")
        record = runner.record if runner else Record(await background.in_database(selectors.run, run_id))
        yield record
        await asyncio.shield(record.store(caller=caller))
    logged = {"summary": f'{verb} the run of "{record.run}"', "mission_id": record.run.mission_id}
    await background.in_database(activity_record, action=Activity.Action.RUN, caller=caller, **logged)


async def _halt(record: Record, signal: Signal, reason: str, caller: Caller) -> None:
    run = record.run
    machine.require_signal(run.state, signal)
    if runner := RUNS.get(run.id):
        await runner.halt()
    if machine.allows(run.state, signal):
        run.changes = await place_of(run).changes()
        await record.move(signal, reason, caller=caller)


async def _rearm(record: Record, caller: Caller) -> None:
    """Have the agent take up a changed goal or a message now. A halted run does so when it is resumed."""
    run = record.run
    if runner := RUNS.get(run.id):
        await runner.halt()
    if run.is_live:
        record.move(Signal.REARM, caller=caller)
        Runner(record, seat_for(run, even_if_full=True))
    elif run.state == State.REVIEW:
        _go_on(record, Signal.SEND_BACK, caller)
        run.checks = all_not_yet_run(run)


def _go_on(record: Record, signal: Signal, caller: Caller) -> None:
    """Everything that can refuse comes before the move."""
    run = record.run
    machine.require_signal(run.state, signal)
    driver_of(run.agent)
    seat = seat_for(run)
    run.spent_at_renewal, run.retries = list(run.spent), 0
    record.move(signal, caller=caller)
    Runner(record, seat)


async def _deliver(record: Record, text: str, caller: Caller) -> None:
    run = record.run
    run.unsent = [*run.unsent, text]
    if run.state == State.WAITING and (leg := _leg_of(run)) and leg.parked:
        # Arming the loop afresh would end the very process that the agent is waiting for.
        leg.wake(text)
    else:
        await _rearm(record, caller)


def _leg_of(run: Run) -> Leg | None:
    return runner.leg if (runner := RUNS.get(run.id)) else None
