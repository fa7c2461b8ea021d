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
from core.names import some_of
from missions.models import Activity
from missions.services.activity import activity_record
from runs import machine, selectors
from runs.engine import prompts
from runs.engine.leaving_out import put_back_what_was_left_out
from runs.engine.own_changes import notice_saves
from runs.engine.runner import RUNS, Runner
from runs.limits import RUN_LIMITS
from runs.machine import Move, Stage, State
from runs.models import Autopilot, Run
from runs.models.parts import Tries
from runs.places.choice import place_of
from runs.records import Record, lock_of
from runs.verifying.verifiers import EXAMINER, findings_note, forget_findings

STORE_SECONDS = 30

_scheduling: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()


def scheduling(mission_id: str) -> asyncio.Lock:
    """Autopilot holds this from each look at the mission's runs until it has acted on what it saw."""
    return _scheduling.setdefault(mission_id, asyncio.Lock())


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


async def halt(record: Record, move: Move, reason: str, caller: Caller) -> None:
    """A run whose checks have just passed gets where it was going instead."""
    run = record.run
    machine.require_move(run.state, move)
    if runner := RUNS.get(run.id):
        await runner.halt()
    if machine.allows(run.state, move):
        if run.stage == Stage.LAND:
            # To halt a run is to take its Accept back. It goes on to its review.
            run.stage = Stage.VERIFY
        await place_of(run).take_result()
        await record.move(move, reason, caller=caller)
        await put_back_what_was_left_out(record, caller)


async def carry_on_renewed(record: Record, move: Move, caller: Caller, *, even_if_full: bool = False) -> None:
    """The same as `carry_on`, with its budgets renewed."""
    run = record.run
    await carry_on(record, move, caller, even_if_full=even_if_full)
    run.budget.spent_at_renewal = run.spent
    run.tries = Tries()


async def carry_on(record: Record, move: Move, caller: Caller, *, even_if_full: bool = False) -> None:
    """Everything that can refuse comes before the move. Nothing is awaited after it, so the caller can add to it."""
    run = record.run
    machine.require_move(run.state, move)
    driver_of(run.agent)
    if await _waits_its_turn(run, move, caller):
        record.move(Move.QUEUE, caller=caller)
        return
    seat = seat_for(run, even_if_full=even_if_full)
    run.budget.cost_ceiling = None
    record.move(move, caller=caller)
    Runner(record, seat)


async def _waits_its_turn(run: Run, move: Move, caller: Caller) -> bool:
    """Autopilot's runs keep to its limits. While it is paused, only the operator's Resume takes one out of them."""
    if not run.consent:
        return False
    # If its consent has been taken back meanwhile, the queue is where that is noticed.
    if run.is_unbegun or (caller == SERVER and run.budget.cost_ceiling):
        return True
    consent = selectors.consent_for(run)
    holding = consent.filter(autopilot__state=Autopilot.State.ON) if move is Move.RESUME else consent
    return await background.in_database(holding.exists)


async def send_back(record: Record, caller: Caller) -> None:
    """The agent gets the unsent messages, the comments, and whatever the verifiers found on the merged work."""
    run = record.run
    await notice_saves(record)
    await carry_on_renewed(record, Move.SEND_BACK, caller)
    run.stage = Stage.WORK
    notes = (prompts.comments_note(run), findings_note(run), prompts.commit_refusal_note(run))
    run.dialogue.unsent.extend(filter(None, notes))
    run.remarks.commit_refusal = ""
    note_correction(run, prompts.comments_listed(run))
    run.feedback.comments = []
    forget_findings(run)
    EXAMINER.ask_for_a_new_look(run)
    note_as_reviewed(run)


def check_again_first(run: Run) -> None:
    """If the agent had said that it was done, the checks get another say before it is paid to hear their complaint."""
    complaint = findings_note(run)
    if complaint in run.dialogue.unsent:
        run.dialogue.unsent.remove(complaint)
        run.stage = Stage.VERIFY


def note_correction(run: Run, text: str) -> None:
    """Should this run be rejected, the next one is told."""
    if text:
        run.feedback.corrections = [*run.feedback.corrections, text][-RUN_LIMITS.corrections :]


def note_as_reviewed(run: Run) -> None:
    """The next review can then show what has changed since this one."""
    ids = run.snapshots
    if ids and ids.result:
        ids.reviewed = ids.result
        ids.reviewed_base = ids.base


def titles_of(runs: list[Run]) -> str:
    return some_of([f'"{run.title[:100]}"' for run in runs])
