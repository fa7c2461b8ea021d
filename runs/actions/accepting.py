"""Accept for a run and for the runs that it builds on. `runs.engine.accepting` has what then happens to each."""

from collections.abc import Sequence
from uuid import UUID

from core import background
from core.caller import Caller
from core.errors import InvalidPayload, Refusal, WrongState
from core.names import some_of
from core.redaction import hide_our_tokens, strip_controls
from missions.errors import ConfirmationRequired
from runs import machine, selectors
from runs.actions.acting import acting_on, seat_for, titles_of
from runs.assignments.choice import assignment_of
from runs.engine.accepting import Accepting, with_what_landed
from runs.engine.leaving_out import changed_files_of, put_back_what_was_left_out
from runs.engine.runner import RUNS, Runner
from runs.machine import Stage, State
from runs.models import Run
from runs.models.parts import Acceptance, Command
from runs.records import Record
from runs.review.older_work import older_work_warning


async def run_accept(
    *,
    run_id: UUID,
    caller: Caller,
    commit: bool = False,
    message: str = "",
    confirm: bool = False,
    paths: Sequence[str] | None = None,
    anyway: bool = False,
    seen: str = "",
) -> Run:
    """The run that it gives is still running if the checks must first pass on the merged work."""
    async with acting_on(run_id, "Accepted", caller) as record:
        run = record.run
        machine.require(run.state, machine.IN_HAND if anyway else frozenset({State.REVIEW}))
        if run.is_halted and (run.stage == Stage.PREPARE or not run.changes):
            raise WrongState("This run has no result to accept; resume it, or reject it.")
        await put_back_what_was_left_out(record, caller)
        acceptance = Acceptance(
            commit=commit,
            message=hide_our_tokens(strip_controls(message)),
            confirmed=confirm,
            seen=seen,
            left_out=await _left_out(record, paths),
            anyway=anyway,
            must_pass=[check.command for check in run.verification.held_checks if _must_pass(check, run)],
            from_page=caller.from_page,
        )
        try:
            await _accept_foundations(run, acceptance, caller)
            await Accepting(record, acceptance).begin()
        except Refusal as refusal:
            refusal.message = with_what_landed(refusal.message, acceptance)
            raise
        if run.is_live:
            Runner(record, seat_for(run, even_if_full=True))
    return record.frozen()


def _must_pass(check: Command, run: Run) -> bool:
    """In review, one that has not run on the operator's changes has passed before them."""
    return bool(check.passed) or (check.passed is None and not run.is_halted)


async def _left_out(record: Record, paths: Sequence[str] | None) -> list[str]:
    """`paths` are those to keep. Without them, the review's ticks count."""
    unticked = record.run.own_changes.unticked
    if paths is None and not unticked:
        return []
    changed = await changed_files_of(record)
    if unknown := [path for path in paths or () if path not in changed]:
        raise InvalidPayload.for_fields({"paths": f"The run did not change {some_of(unknown)}."})
    left_out = [name for name in changed if (name in unticked if paths is None else name not in paths)]
    if left_out and len(left_out) == len(changed):
        raise InvalidPayload.for_fields({"paths": "Keep at least one file, or reject the run."})
    return left_out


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
    if foundations and (older := await background.in_database(older_work_warning, run)):
        raise WrongState(f"{older} Bring it up to date, or accept that work first.")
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
    # Their Accept may have left files out, or taken up the operator's edits.
    if foundations and (older := await background.in_database(older_work_warning, run)):
        raise WrongState(f"{older} Bring it up to date first.")
