"""Accept for a run and for the runs that it builds on. `runs.engine.accepting` has what then happens to each."""

from uuid import UUID

from core import background
from core.caller import Caller
from core.errors import Refusal, WrongState
from core.redaction import hide_our_tokens, strip_controls
from missions.errors import ConfirmationRequired
from runs import machine, selectors
from runs.actions.acting import acting_on, seat_for, titles_of
from runs.assignments.choice import assignment_of
from runs.engine.accepting import Accepting, with_what_landed
from runs.engine.runner import RUNS, Runner
from runs.machine import Move, Stage, State
from runs.models import Run
from runs.models.parts import Acceptance


async def run_accept(
    *, run_id: UUID, caller: Caller, commit: bool = False, message: str = "", confirm: bool = False
) -> Run:
    """The run that it gives is still running if the checks must first pass on the merged work."""
    message = hide_our_tokens(strip_controls(message))
    acceptance = Acceptance(commit=commit, message=message, confirmed=confirm, from_page=caller.from_page)
    async with acting_on(run_id, "Accepted", caller) as record:
        run = record.run
        machine.require_move(run.state, Move.ACCEPT)
        try:
            await _accept_foundations(run, acceptance, caller)
            await Accepting(record, acceptance).begin()
        except Refusal as refusal:
            refusal.message = with_what_landed(refusal.message, acceptance)
            raise
        if run.is_live:
            Runner(record, seat_for(run, even_if_full=True))
    return record.frozen()


async def foundations_in_review(run: Run) -> list[Run]:
    """Those that are not yet accepted. It refuses if one of them is not ready to be."""
    for foundation in run.stacking.builds_on:
        runner = RUNS.get(UUID(foundation["run"]))
        if runner and runner.run.stage == Stage.LAND:
            await RUNS.wait(runner.run.id)
    foundations = await background.in_database(selectors.foundations_of, run)
    unready = [one for one in foundations if one.state != State.REVIEW or not one.has_result]
    if unready:
        raise WrongState(f"This run builds on {titles_of(unready)}, which is not ready for review; wait for that.")
    return foundations


async def _accept_foundations(run: Run, acceptance: Acceptance, caller: Caller) -> None:
    foundations = await foundations_in_review(run)
    if foundations and not acceptance.confirmed:
        question = f'This run builds on {titles_of(foundations)}; send "confirm": true to accept all.'
        try:
            await background.in_thread(assignment_of(run).require_unchanged)
        except ConfirmationRequired:
            question = f"Its goal has changed since it began. {question}"
        raise ConfirmationRequired(question)
    for foundation in foundations:
        title = titles_of([foundation])
        try:
            # The operator's confirmation was for accepting it, and not for whatever else it may ask.
            await run_accept(run_id=foundation.id, caller=caller, commit=acceptance.commit)
        except ConfirmationRequired:
            raise WrongState(f"{title} has changed; look at it, and accept it first.") from None
        except Refusal as refusal:
            refusal.message = f"{refusal.message} This is about {title}, which it builds on."
            raise
        await RUNS.wait(foundation.id)
        if (await background.in_database(selectors.run, foundation.id)).state != State.ACCEPTED:
            raise WrongState(f"{title} was not accepted; look at it first.")
        acceptance.accepted_first.append(foundation.title[:100])
