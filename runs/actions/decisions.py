"""What the operator decides about a run's work. Call these on the server's loop."""

from typing import NoReturn
from uuid import UUID

from django.db import transaction

from agents.drivers import driver_of
from chat.services import conversation_delete
from core import background, live
from core.caller import SERVER, Caller
from core.errors import WrongState
from core.names import some_of
from core.redaction import hide_our_tokens
from missions.errors import ConfirmationRequired
from runs import machine, selectors
from runs.actions.acting import (
    acting_on,
    carry_on_renewed,
    halt,
    lock_of,
    log_action,
    note_as_reviewed,
    scheduling,
    seat_for,
)
from runs.engine import prompts
from runs.engine.recheck import Recheck
from runs.engine.runner import RUNS
from runs.landing import changing, merging
from runs.landing.changing import Outcome
from runs.landing.merging import Acceptance
from runs.machine import Signal, State
from runs.models import Foundation, PastCost, Run
from runs.places.choice import place_forget, place_of
from runs.places.in_copy import InCopy
from runs.places.in_folder import InFolder
from runs.places.tracked import Tracked
from runs.records import Record
from runs.review.foundations import as_foundation
from runs.verifying.checks import all_not_yet_run

FILES_ONLY = "That covers files only, not anything that the agent sent or published."


async def run_accept(*, run_id: UUID, caller: Caller, commit: bool = False, confirm: bool = False) -> Run:
    """The run that it gives is still running if the checks must first pass on the merged work."""
    acceptance = Acceptance(caller, commit, confirm)
    async with acting_on(run_id, "Accepted", caller) as record:
        run = record.run
        machine.require_signal(run.state, Signal.ACCEPT)
        await _accept_foundations(run, acceptance)
        async with changing.exclusively(record):
            machine.require_signal(run.state, Signal.ACCEPT)
            await merging.require_same_goal(run, acceptance)
            merged = None
            if isinstance(place := place_of(run), InCopy):
                await _require_reviewed(record, place)
                merged = await merging.merged_cleanly(record, place)
            if merged and not merged.is_checked:
                record.move(Signal.RECHECK, caller=caller)
                Recheck(record, seat_for(run, even_if_full=True), acceptance)
                return record.snapshot()
            await merging.accept(record, Signal.ACCEPT, acceptance, merged)
        if commit:
            await merging.commit_accepted(run)
    return record.snapshot()


async def run_update(*, run_id: UUID, caller: Caller, foundations: list[Foundation] | None = None) -> Run:
    """Bring the changes of the folder, and of the work that it builds on, into the copy.

    The agent is paid only for a clash, or for a check that then fails.
    """
    async with acting_on(run_id, "Updated the copy of", caller) as record:
        run = record.run
        machine.require_signal(run.state, Signal.SEND_BACK)
        if not isinstance(place := place_of(run), InCopy):
            raise WrongState("This run works in the folder itself, so it has no copy to bring up to date.")
        driver_of(run.agent)
        if foundations is None:
            foundations = list(map(as_foundation, await _foundations_in_review(run)))
        async with changing.exclusively(record):
            await place.refresh_result()
            merged = await place.store.do(place.merging, foundations)
            # Once the copy has changed it is too late to refuse, since someone must then resolve its clashes.
            seat_for(run).give_up()
            if caller != SERVER:
                note_as_reviewed(run)
            await merging.catch_up(record, place, merged, caller)
        if merged.clashes:
            run.unsent = [*run.unsent, prompts.clashes_note(merged.clashes)]
        run.awaits_checks, run.checks = True, all_not_yet_run(run)
        await carry_on_renewed(record, Signal.SEND_BACK, caller, even_if_full=True)
    return record.snapshot()


async def run_reject(
    *, run_id: UUID, caller: Caller, reason: str = "", confirm: bool = False, again: bool = False
) -> Run:
    """With `again`, autopilot gives the goal another try. The goals of the runs that built on it always get one."""
    async with scheduling:
        run = await background.in_database(selectors.run, run_id)
        machine.require_signal(run.state, Signal.REJECT)
        dependants = await background.in_database(selectors.dependants_of, run)
        if dependants and not confirm:
            raise ConfirmationRequired(f'{_named(dependants)} built on this run; send "confirm": true to reject all.')
        for dependant in dependants:
            await _reject(dependant.id, caller, because=f'It built on the run of "{run.title[:100]}".')
        run = await _reject(run_id, caller, reason=reason)
        for one in (*dependants, run) if again else dependants:
            await background.in_database(selectors.consent_for(one).update, is_used=False)
    live.changes.ring()
    return run


async def _reject(run_id: UUID, caller: Caller, *, reason: str = "", because: str = "") -> Run:
    async with acting_on(run_id, "Rejected", caller) as record:
        run, place = record.run, place_of(record.run)
        machine.require_signal(run.state, Signal.REJECT)
        if run.is_live:
            await halt(record, Signal.PAUSE, "It was paused to be rejected.", caller)
        async with changing.exclusively(record):
            machine.require_signal(run.state, Signal.REJECT)
            files, what_happened = None, "Its files stay as the agent left them, since the folder has no snapshots."
            if isinstance(place, InCopy):
                await place.take_result()
                what_happened = f"{because} Its copy is dropped. {FILES_ONLY}".strip()
            elif isinstance(place, InFolder):
                if "result" not in place.ids:
                    await _show_first(record, place, "Its changes can now be read; look at them, then reject.")
                files = await place.store.do(place.taking_back, "base", "result")
                what_happened = " ".join(["Its changes are taken back.", FILES_ONLY, *run.beyond_taking_back])
            told = "\n\n".join(filter(None, (hide_our_tokens(reason), prompts.comments_listed(run))))
            outcome = Outcome(Signal.REJECT.name, reason=what_happened, columns={"rejection": told, "comments": []})
            await changing.land(record, outcome, caller, files)
    return record.snapshot()


async def run_undo(*, run_id: UUID, caller: Caller) -> Run:
    async with acting_on(run_id, "Undid", caller) as record, changing.exclusively(record):
        run, place = record.run, place_of(record.run)
        machine.require_signal(run.state, Signal.UNDO)
        if not (isinstance(place, Tracked) and "after" in place.ids):
            raise WrongState("This run has no snapshots, so it cannot be undone; untick its goal instead.")
        files = await place.store.do(place.taking_back, "before", "after")
        # If a later run of the goal was accepted too, the tick is that one's.
        done = None if await background.in_database(selectors.is_superseded, run) else False
        reason = f"You undid it, and its changes are taken back. {FILES_ONLY}"
        await changing.land(record, Outcome(Signal.UNDO.name, done, reason), caller, files)
    return record.snapshot()


async def run_stop(*, run_id: UUID, caller: Caller) -> Run:
    """The operator's folder stays as it is."""
    async with acting_on(run_id, "Stopped", caller) as record:
        await halt(record, Signal.STOP, "You stopped it.", caller)
        await place_of(record.run).release()
    return record.snapshot()


async def run_delete(*, run_id: UUID, caller: Caller) -> None:
    async with lock_of(run_id):
        run = await background.in_database(selectors.run, run_id)
        machine.require(run.state, frozenset(State) - machine.OPEN)
        async with changing.exclusively(Record(run)):
            await background.in_database(_delete, run)
        await place_forget(run)
    await log_action("Deleted", run, caller)


async def run_withdraw(*, run_id: UUID) -> None:
    """Remove a run that autopilot lined up and that is no longer free to start. Its goal can be lined up again."""
    async with lock_of(run_id):
        run = await background.in_database(selectors.run, run_id)
        if run.is_unbegun and not run.is_at_work:
            await background.in_database(_withdraw, run)
            await place_forget(run)


async def _accept_foundations(run: Run, acceptance: Acceptance) -> None:
    foundations = await _foundations_in_review(run)
    if foundations and not acceptance.confirmed:
        question = f'This run builds on {_named(foundations)}; send "confirm": true to accept all.'
        try:
            await merging.require_same_goal(run, acceptance)
        except ConfirmationRequired:
            question = f"Its goal has changed since it began. {question}"
        raise ConfirmationRequired(question)
    for foundation in foundations:
        try:
            # The operator's confirmation was for accepting it, and not for whatever else it may ask.
            await run_accept(run_id=foundation.id, caller=acceptance.caller, commit=acceptance.commit)
        except ConfirmationRequired:
            raise WrongState(f"{_named([foundation])} has changed; look at it, and accept it first.") from None
        await RUNS.wait(foundation.id)
        if (await background.in_database(selectors.run, foundation.id)).state != State.ACCEPTED:
            raise WrongState(f"{_named([foundation])} did not pass its checks on your folder; look at it first.")


async def _foundations_in_review(run: Run) -> list[Run]:
    for foundation in run.builds_on:
        # The operator has just accepted it, and its checks are running once more.
        if isinstance(RUNS.get(run_id := UUID(foundation["run"])), Recheck):
            await RUNS.wait(run_id)
    foundations = await background.in_database(selectors.foundations_of, run)
    if unready := [one for one in foundations if one.state != State.REVIEW or "result" not in (one.snapshots or {})]:
        raise WrongState(f"This run builds on {_named(unready)}, which is not ready for review; wait for that.")
    return foundations


def _named(runs: list[Run]) -> str:
    return some_of([f'"{run.title[:100]}"' for run in runs])


async def _require_reviewed(record: Record, place: InCopy) -> None:
    """`confirm` does not get past this, since it may have been given to another question."""
    if await place.is_edited_since_result():
        await _show_first(record, place, "The copy has changed since the review was made; look again, then accept.")


async def _show_first(record: Record, place: Tracked, message: str) -> NoReturn:
    await place.refresh_result()
    await record.store()
    raise ConfirmationRequired(message)


@transaction.atomic
def _withdraw(run: Run) -> None:
    _delete(run)
    selectors.consent_for(run).update(is_used=False)


@transaction.atomic
def _delete(run: Run) -> None:
    if not run.awaits_preparation:
        PastCost.objects.create(mission_id=run.mission_id, cost_usd=run.cost_usd, was_on_autopilot=bool(run.consent))
    Run.objects.filter(pk=run.id).delete()
    conversation_delete(conversation=run.conversation)
