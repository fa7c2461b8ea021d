"""What the operator's actions on a run have in common. Call these on the server's loop."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from uuid import UUID
from weakref import WeakValueDictionary

from agents.drivers import driver_of
from chat.turns.seats import Seat, seat_take
from core import background, live
from core.caller import SERVER, Caller
from core.errors import WriteFailed
from missions.models import Activity
from missions.services.activity import activity_record
from runs import machine, selectors
from runs.engine import prompts
from runs.engine.runner import RUNS, Runner
from runs.machine import Signal, State
from runs.models import Autopilot, Run
from runs.places.choice import place_of
from runs.records import Record
from runs.verifying.checks import all_not_yet_run

STORE_SECONDS = 30

# Autopilot holds this from each look at the runs until it has acted on what it saw.
scheduling = asyncio.Lock()

_locks: WeakValueDictionary[UUID, asyncio.Lock] = WeakValueDictionary()


def lock_of(run_id: UUID) -> asyncio.Lock:
    return _locks.setdefault(run_id, asyncio.Lock())


def seat_for(run: Run, *, even_if_full: bool = False) -> Seat:
    return seat_take(is_in_use=lambda: run.state == State.RUNNING, even_if_full=even_if_full)


@asynccontextmanager
async def acting_on(run_id: UUID, verb: str, caller: Caller) -> AsyncIterator[Record]:
    """One action at a time. While a runner is at work, its record of the run is the true one."""
    try:
        async with lock_of(run_id):
            record = await _record_of(run_id)
            yield record
            await asyncio.shield(record.store(caller=caller))
    finally:
        # Autopilot passes over a run that the operator is acting on, and must look again even after a refusal.
        if caller != SERVER:
            live.changes.ring()
    await log_action(verb, record.run, caller)


async def _record_of(run_id: UUID) -> Record:
    if (runner := RUNS.get(run_id)) and runner.run.is_at_work:
        return runner.record
    # If there is a runner, it is storing its ending, and must be gone before another can start.
    await RUNS.wait(run_id, seconds=STORE_SECONDS)
    if run_id in RUNS:
        raise WriteFailed("The run's ending could not be stored yet; check the disk, then try again.")
    return Record(await background.in_database(selectors.run, run_id))


async def log_action(verb: str, run: Run, caller: Caller) -> None:
    logged = {"summary": f'{verb} the run of "{run}"', "mission_id": run.mission_id}
    await background.in_database(activity_record, action=Activity.Action.RUN, caller=caller, **logged)


async def halt(record: Record, signal: Signal, reason: str, caller: Caller) -> None:
    """A run whose checks have just passed gets where it was going instead."""
    run = record.run
    machine.require_signal(run.state, signal)
    if runner := RUNS.get(run.id):
        await runner.halt()
    if machine.allows(run.state, signal):
        await place_of(run).take_result()
        await record.move(signal, reason, caller=caller)


async def carry_on_renewed(record: Record, signal: Signal, caller: Caller, *, even_if_full: bool = False) -> None:
    """The same as `carry_on`, with its budgets renewed."""
    run = record.run
    await carry_on(record, signal, caller, even_if_full=even_if_full)
    run.spent_at_renewal, run.retries, run.overloads, run.crashes = list(run.spent), 0, 0, 0


async def carry_on(record: Record, signal: Signal, caller: Caller, *, even_if_full: bool = False) -> None:
    """Everything that can refuse comes before the move. Nothing is awaited after it, so the caller can add to it."""
    run = record.run
    machine.require_signal(run.state, signal)
    driver_of(run.agent)
    if await _waits_its_turn(run, signal, caller):
        record.move(Signal.QUEUE, caller=caller)
        return
    seat = seat_for(run, even_if_full=even_if_full)
    run.cost_ceiling = None
    record.move(signal, caller=caller)
    Runner(record, seat)


async def _waits_its_turn(run: Run, signal: Signal, caller: Caller) -> bool:
    """Autopilot's runs keep to its limits. While it is paused, only the operator's Resume takes one out of them."""
    if not run.consent:
        return False
    # If its consent has been taken back meanwhile, the queue is where that is noticed.
    if run.is_unbegun or (caller == SERVER and run.cost_ceiling):
        return True
    consent = selectors.consent_for(run)
    holding = consent.filter(autopilot__state=Autopilot.State.ON) if signal is Signal.RESUME else consent
    return await background.in_database(holding.exists)


async def send_back(record: Record, caller: Caller) -> None:
    """The agent gets the unsent messages, the comments, and any check that failed on the merged work."""
    run = record.run
    await carry_on_renewed(record, Signal.SEND_BACK, caller)
    run.unsent = [*run.unsent, *filter(None, (prompts.comments_note(run), prompts.failed_checks_note(run)))]
    run.comments, run.checks = [], all_not_yet_run(run)
    note_as_reviewed(run)


def note_as_reviewed(run: Run) -> None:
    """The next review can then show what has changed since this one."""
    if run.snapshots and "result" in run.snapshots:
        run.snapshots |= {"reviewed": run.snapshots["result"], "reviewed_base": run.snapshots["base"]}
