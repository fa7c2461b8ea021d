"""Reject, Stop and Undo: the ways to end a run without its work. Call these on the server's loop.

Each also rejects the runs that were built on that work, once the operator has confirmed it.
"""

from uuid import UUID

from core import background, live
from core.caller import Caller
from core.errors import WrongState
from core.names import some_of
from core.redaction import hide_our_tokens
from missions.errors import ConfirmationRequired
from runs import machine, selectors
from runs.actions.acting import acting_on, halt, scheduling, titles_of
from runs.assignments.choice import assignment_of
from runs.copies.rewrite import Clash
from runs.copies.taking_back import TakingBack
from runs.engine import prompts
from runs.landing.changing import Outcome
from runs.landing.choice import destination_of
from runs.machine import Move, State
from runs.models import Run
from runs.places.choice import place_of

FILES_ONLY = "That covers files only, not anything that the agent sent or published."


async def run_reject(
    *, run_id: UUID, caller: Caller, reason: str = "", confirm: bool = False, again: bool = False
) -> Run:
    """With `again`, autopilot gives the goal another try."""
    run = await background.in_database(selectors.run, run_id)
    async with scheduling(run.mission_id):
        await _reject_all(await _dependants_of(run, Move.REJECT, is_confirmed=confirm), caller, built_on=run)
        run = await _reject(run_id, caller, reason=reason)
        if again:
            await _offer_another_try(run)
    return run


async def run_stop(*, run_id: UUID, caller: Caller, confirm: bool = False) -> Run:
    """The operator's folder stays as it is. Reject can still take back what a run did there."""
    run = await background.in_database(selectors.run, run_id)
    async with scheduling(run.mission_id):
        dependants = await _dependants_of(run, Move.STOP, is_confirmed=confirm)
        async with acting_on(run_id, "Stopped", caller) as record:
            await halt(record, Move.STOP, "You stopped it.", caller)
            if record.run.state == State.ACCEPTED:
                raise WrongState("Your Accept went through just before this; to take it back, undo the run.")
            await place_of(record.run).release()
        await _reject_all(dependants, caller, built_on=run)
    return record.frozen()


async def run_undo(*, run_id: UUID, caller: Caller, confirm: bool = False) -> Run:
    run = await background.in_database(selectors.run, run_id)
    async with scheduling(run.mission_id):
        dependants = await _dependants_of(run, Move.UNDO, is_confirmed=confirm)
        # This comes first, since it may still be refused.
        run = await _undo(run_id, caller, despite_overlaps=confirm)
        await _reject_all(dependants, caller, built_on=run)
    return run


async def _reject(run_id: UUID, caller: Caller, *, reason: str = "", because: str = "") -> Run:
    async with acting_on(run_id, "Rejected", caller) as record:
        run = record.run
        destination = destination_of(record)
        machine.require_move(run.state, Move.REJECT)
        if run.is_live:
            await halt(record, Move.PAUSE, "It was paused to be rejected.", caller)
        async with destination.held():
            machine.require_move(run.state, Move.REJECT)
            try:
                discarding = await place_of(run).discarding()
            finally:
                # It may have read changes that the operator must see first.
                await record.store()
            taking_back = discarding.taking_back
            words = (because, _what_was_taken_back(taking_back) if taking_back else discarding.words, FILES_ONLY)
            outcome = Outcome(
                Move.REJECT.name,
                reason=" ".join(filter(None, (*words, *run.beyond_taking_back))),
                rejection="\n\n".join(filter(None, (hide_our_tokens(reason), prompts.comments_listed(run)))),
            )
            await destination.give_back(taking_back, outcome, caller)
    return record.frozen()


async def _undo(run_id: UUID, caller: Caller, *, despite_overlaps: bool) -> Run:
    async with acting_on(run_id, "Undid", caller) as record:
        run = record.run
        destination = destination_of(record)
        async with destination.held():
            machine.require_move(run.state, Move.UNDO)
            taking_back = await destination.undoing()
            if taking_back.overlaps and not despite_overlaps:
                problem = f"Later edits to {some_of(taking_back.overlaps)} overlap the run's changes"
                offer = 'send "confirm": true to undo the rest, and have each original put beside its file'
                raise Clash(f"{problem}; {offer}.", taking_back.overlaps)
            stays_done = await background.in_database(assignment_of(run).is_done_by_another_run)
            reason = f"You undid it. {_what_was_taken_back(taking_back)} {FILES_ONLY}"
            outcome = Outcome(Move.UNDO.name, done=None if stays_done else False, reason=reason)
            await destination.give_back(taking_back, outcome, caller)
    return record.frozen()


async def _dependants_of(run: Run, move: Move, *, is_confirmed: bool) -> list[Run]:
    machine.require_move(run.state, move)
    dependants = await background.in_database(selectors.dependants_of, run)
    if dependants and not is_confirmed:
        question = f'{titles_of(dependants)} built on this run, and would be rejected; send "confirm": true to go on.'
        raise ConfirmationRequired(question)
    return dependants


async def _reject_all(dependants: list[Run], caller: Caller, *, built_on: Run) -> None:
    for dependant in dependants:
        await _reject(dependant.id, caller, because=f"It built on the run of {titles_of([built_on])}.")
        await _offer_another_try(dependant)


async def _offer_another_try(run: Run) -> None:
    await background.in_database(selectors.consent_for(run).update, is_used=False)
    live.changes.ring()


def _what_was_taken_back(taking_back: TakingBack) -> str:
    if taking_back.overlaps:
        edited = f"You or another run edited {some_of(taking_back.overlaps)} since"
        words = f"{edited}, so the run's changes there are not taken back. In any other file they are."
    else:
        words = "Its changes are taken back."
    if taking_back.originals:
        words += f" What was there before the run is in {some_of(taking_back.originals)}."
    return words
