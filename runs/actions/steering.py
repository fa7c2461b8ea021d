"""How the operator steers a run that is open. Call these on the server's loop."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from uuid import UUID

from agents.failures import Unanswered
from chat.rules import is_always_allowed, rule_add
from chat.turns.answers import NotWaiting, Response
from core import background
from core.caller import Caller
from core.errors import InvalidPayload, NotFound, WrongState
from core.folders import folder_create
from core.redaction import hide_our_tokens
from missions.deliverables import inner_paths
from runs import machine, selectors
from runs.actions.acting import (
    STORE_SECONDS,
    acting_on,
    carry_on,
    carry_on_renewed,
    check_again_first,
    halt,
    note_correction,
    seat_for,
    send_back,
)
from runs.actions.attaching import with_files
from runs.actions.choosing import groups_choose
from runs.assignments.choice import assignment_of
from runs.engine import prompts
from runs.engine.attempt import Attempt
from runs.engine.new_files import note_on_new_files
from runs.engine.own_changes import notice_saves
from runs.engine.runner import RUNS, Runner
from runs.limits import RUN_LIMITS
from runs.machine import Move, Stage, State
from runs.models import Autopilot, Run
from runs.models.parts import Command
from runs.places.bounds import why_never_writable
from runs.places.choice import place_of
from runs.records import Record
from runs.verifying.verifiers import forget_findings

WOKEN_BY_HAND = "Wait no longer. Go on with the goal."


async def run_pause(*, run_id: UUID, caller: Caller) -> Run:
    """A run whose checks have just passed goes to review instead."""
    async with acting_on(run_id, "Asked to pause", caller) as record:
        await halt(record, Move.PAUSE, "You paused it.", caller)
    return record.frozen()


async def run_resume(*, run_id: UUID, caller: Caller) -> Run:
    async with acting_on(run_id, "Resumed", caller) as record:
        if record.run.can_be_edited:
            await notice_saves(record)
        await carry_on_renewed(record, Move.RESUME, caller)
    return record.frozen()


async def run_correct(
    *,
    run_id: UUID,
    checks: Sequence[str] | None,
    setup: str | None,
    deliverables: Sequence[str] | None,
    caller: Caller,
) -> Run:
    """Replace a halted run's checks, set-up command or deliverables."""
    async with acting_on(run_id, "Corrected the commands of", caller) as record:
        run = record.run
        machine.require(run.state, machine.HALTED)
        if setup is not None:
            if not (run.is_in_copy and run.stage == Stage.PREPARE):
                raise InvalidPayload.for_fields({"setup": "This run has no copy that is still to be set up."})
            run.verification.setup = Command(setup) if setup else None
        _replace_requirements(run, checks, deliverables)
        run.verification.not_installed = []
        with suppress(NotFound):
            await background.in_thread(
                assignment_of(run).remember, checks=checks, setup=setup, deliverables=deliverables, caller=caller
            )
    return record.frozen()


async def run_bring(*, run_id: UUID, group: str, caller: Caller) -> Run:
    """Give a halted run's copy a group of ignored files that it lacks. The folder's later copies get it too."""
    async with acting_on(run_id, "Brought ignored files to", caller) as record:
        run = record.run
        machine.require(run.state, machine.HALTED)
        if group not in run.surroundings.can_be_brought:
            raise InvalidPayload.for_fields({"group": "Name one of the groups of ignored files that the copy lacks."})
        chosen = await background.in_database(selectors.groups_brought_from, run.workspace)
        await background.in_database(groups_choose, folder=Path(run.workspace), groups=[*chosen, group])
        await place_of(run).bring(group)
        run.surroundings.lacking.remove(group)
        check_again_first(run)
    return record.frozen()


async def run_allow_folder(*, run_id: UUID, folder: Path, caller: Caller) -> Run:
    """Let a confined run write in one more folder. For a run of autopilot's, that becomes part of the consent."""
    async with acting_on(run_id, "Allowed a folder for", caller) as record:
        run = record.run
        machine.require(run.state, machine.OPEN)
        allowed = await asyncio.to_thread(_made_writable, folder, run)
        run.terms.also_writable = _with_folder(run.terms.also_writable, allowed)
        if run.consent:
            await background.in_database(_add_to_consent, run, allowed)
        else:
            run.surroundings.allowed_once.append(allowed)
        run.surroundings.blocked = [one for one in run.surroundings.blocked if not Path(one).is_relative_to(allowed)]
        if run.is_halted:
            check_again_first(run)
        if run.stage == Stage.WORK or run.state == State.REVIEW:
            run.dialogue.unsent.append(prompts.allowed_note(allowed))
        if run.is_live:
            await _start_again(record, caller)
    return record.frozen()


def _made_writable(folder: Path, run: Run) -> str:
    if problem := why_never_writable(folder, workspace=Path(run.workspace), is_in_copy=run.is_in_copy):
        raise InvalidPayload.for_fields({"folder": problem})
    folder_create(path=folder, field="folder")
    return str(folder.resolve())


def _with_folder(folders: list[str], folder: str) -> list[str]:
    if len(together := list(dict.fromkeys([*folders, folder]))) > RUN_LIMITS.writable_folders:
        raise InvalidPayload.for_fields({"folder": f"At most {RUN_LIMITS.writable_folders} folders can be allowed."})
    return together


def _add_to_consent(run: Run, folder: str) -> None:
    for autopilot in Autopilot.objects.filter(mission_id=run.mission_id):
        autopilot.also_writable = _with_folder(autopilot.also_writable, folder)
        autopilot.save(update_fields=["also_writable"])


async def run_wake(*, run_id: UUID, caller: Caller) -> Run:
    async with acting_on(run_id, "Woke", caller) as record:
        run = record.run
        machine.require_move(run.state, Move.WAKE)
        if run.is_resting:
            await carry_on(record, Move.WAKE, caller)
        else:
            await _deliver(record, WOKEN_BY_HAND, caller)
    return record.frozen()


async def run_declare_done(*, run_id: UUID, caller: Caller) -> Run:
    """End a parked run's wait, and go to its verifiers while its processes still run."""
    async with acting_on(run_id, "Went to the checks of", caller) as record:
        run = record.run
        machine.require_move(run.state, Move.WAKE)
        attempt = _attempt_of(run)
        if not attempt:
            raise WrongState("This run waits for its provider, and its agent has not finished; wake it, or wait.")
        attempt.declare_done()
        record.move(Move.WAKE, caller=caller)
    return record.frozen()


async def run_message(*, run_id: UUID, text: str, attachments: Sequence[str] = (), caller: Caller) -> Run:
    """It goes before the loop. In review it sends the work back, and on a halted run it waits for the resume."""
    text = hide_our_tokens(text)
    async with acting_on(run_id, "Sent a message to", caller) as record:
        run = record.run
        machine.require(run.state, machine.OPEN)
        _require_begun(run)
        text = await with_files(run, text, attachments)
        note_correction(run, text)
        await _deliver(record, text, caller)
    return record.frozen()


async def run_subgoal_add(*, run_id: UUID, text: str, caller: Caller) -> Run:
    text = " ".join(hide_our_tokens(text).split())
    async with acting_on(run_id, "Added a criterion to", caller) as record:
        run = record.run
        machine.require(run.state, machine.LIVE | machine.HALTED)
        _require_begun(run)
        if text not in run.instructions.criteria:
            if len(run.instructions.criteria) >= RUN_LIMITS.subgoals:
                raise InvalidPayload.for_fields({"text": f"Remove one first: a run takes {RUN_LIMITS.subgoals}."})
            prompts.require_judgeable(run, also=text, field="text")
            run.instructions.criteria.append(text)
            note_correction(run, text)
            await _start_again(record, caller, back_to_work=True)
    return record.frozen()


async def run_subgoal_remove(*, run_id: UUID, text: str, caller: Caller) -> Run:
    async with acting_on(run_id, "Removed a criterion from", caller) as record:
        run = record.run
        machine.require(run.state, machine.LIVE | machine.HALTED)
        if text not in run.instructions.criteria:
            raise NotFound("The run has no such criterion; give its exact text.")
        run.instructions.criteria.remove(text)
        run.feedback.corrections = [one for one in run.feedback.corrections if one != text]
        run.dialogue.unsent.append(f"This is no longer needed: {text}")
        await _start_again(record, caller)
    return record.frozen()


async def run_answer(*, run_id: UUID, response: Response, attachments: Sequence[str] = (), caller: Caller) -> Run:
    async with acting_on(run_id, "Answered a request in", caller) as record:
        run = record.run
        if (attempt := _attempt_of(run)) and attempt.turn and isinstance(attempt.turn.failure, Unanswered):
            # The answer has come just as the run was being put to rest.
            await RUNS.wait(run.id, seconds=STORE_SECONDS)
        if attachments or response.answer:
            response = await _take_in_answer(run, response, attachments)
        if run.is_resting:
            await _answer_at_rest(record, response, caller)
        elif attempt and attempt.turn:
            await attempt.turn.answer(response)
        else:
            raise WrongState("The run waits for no answer; look at it again.")
    if response.always:
        await _answer_what_rules_now_allow(run.mission_id, caller)
    return record.frozen()


async def _take_in_answer(run: Run, response: Response, attachments: Sequence[str]) -> Response:
    """Notes the answer to a question, and gives it back with a word on the files that have come with it."""
    asked = next((one for one in run.dialogue.asked if one["requestId"] == response.request_id), None)
    if not asked or asked["kind"] != "question":
        return response
    response.outcome_of(asked)
    if response.answer:
        answered = (asked["message"], ", ".join(response.answer))
        run.feedback.answers = [*run.feedback.answers, answered][-RUN_LIMITS.corrections :]
    *earlier, last = response.answer or ("",)
    said = await with_files(run, last, attachments)
    # A run at rest brings them when it is set to work.
    if not run.is_resting:
        said = await _with_a_note_on_new_files(run, said)
    return response if said == last else replace(response, choices=earlier, text=said)


async def _with_a_note_on_new_files(run: Run, text: str) -> str:
    return f"{text}\n\n{await note_on_new_files(run)}".strip()


async def _answer_what_rules_now_allow(mission_id: str, caller: Caller) -> None:
    waiting = Run.objects.filter(mission_id=mission_id, state=State.NEEDS_YOU).select_related("conversation")
    for run in await background.in_database(list, waiting):
        for asked in run.dialogue.asked:
            if await background.in_database(is_always_allowed, run.conversation, asked):
                # It may have been answered meanwhile.
                with suppress(WrongState):
                    await run_answer(run_id=run.id, response=Response(asked["requestId"], allow=True), caller=caller)


async def _answer_at_rest(record: Record, response: Response, caller: Caller) -> None:
    """The turn that asked is over, so the answer goes to the agent as a message."""
    run = record.run
    if not (asked := next((one for one in run.dialogue.asked if one["requestId"] == response.request_id), None)):
        raise NotWaiting
    outcome = response.outcome_of(asked)
    if response.always:
        await background.in_database(
            rule_add, conversation=run.conversation, asked=asked, by_start=response.first_words
        )
    run.dialogue.asked = [one for one in run.dialogue.asked if one is not asked]
    run.dialogue.unsent.append(prompts.answer_note(asked, outcome, response.answer))
    if outcome == "allowed":
        run.dialogue.granted.append(asked)
    if not run.dialogue.asked:
        await carry_on(record, Move.ANSWER, caller, even_if_full=True)


def _require_begun(run: Run) -> None:
    """Until then autopilot may withdraw it, and what it had been told would be lost."""
    if run.is_unbegun and not run.is_at_work:
        raise WrongState("This run has not begun. To tell its agent something, add a note to its goal.")


def _replace_requirements(run: Run, checks: Sequence[str] | None, deliverables: Sequence[str] | None) -> None:
    verification = run.verification
    known = {check.command: check for check in verification.checks}
    commands_before = [check.command for check in verification.typed_checks]
    commands = commands_before if checks is None else list(checks)
    paths = verification.deliverables if deliverables is None else inner_paths(deliverables)
    if commands == commands_before and paths == verification.deliverables:
        return
    check_again_first(run)
    kept = [check for check in verification.checks if check.is_from_a_finding and check.command not in commands]
    verification.checks = [*(known.get(command) or Command(command) for command in commands), *kept]
    verification.deliverables = paths
    forget_findings(run)
    if run.stage == Stage.WORK:
        notes = f"{prompts.checks_note(run)}\n\n{prompts.deliverables_note(run)}".strip()
        run.dialogue.unsent.append(f"The checks have been corrected. {notes}")


async def _start_again(record: Record, caller: Caller, *, back_to_work: bool = False) -> None:
    """Have the agent take up a changed goal or a message now. A halted run does so when it is resumed."""
    run = record.run
    # Going on ends the wait, so the agent must hear that its request was not answered.
    unanswered = [prompts.answer_note(asked, "open", ()) for asked in run.dialogue.asked]
    run.dialogue.unsent = [*unanswered, *run.dialogue.unsent]
    if runner := RUNS.get(run.id):
        await runner.halt()
    if run.is_open and run.stage in (Stage.RECHECK, Stage.LAND):
        # Whoever has more to say has not finished with the run, so its Accept is taken back.
        run.stage = Stage.VERIFY
    if back_to_work and run.stage == Stage.VERIFY:
        run.stage = Stage.WORK
    if run.is_resting:
        # One that waits for its turn or for its provider takes it up when that wait is over.
        if run.state == State.NEEDS_YOU:
            await carry_on(record, Move.ANSWER, caller, even_if_full=True)
    elif run.is_live:
        record.move(Move.GO_ON, caller=caller)
        Runner(record, seat_for(run, even_if_full=True))
    elif run.state == State.REVIEW:
        await send_back(record, caller)


async def _deliver(record: Record, text: str, caller: Caller) -> None:
    run = record.run
    if _parked_attempt_of(run):
        text = await _with_a_note_on_new_files(run, text)
    run.dialogue.unsent.append(text)
    if attempt := _parked_attempt_of(run):
        # Starting the loop afresh would end the very process that the agent is waiting for.
        attempt.wake(text)
    else:
        await _start_again(record, caller)


def _attempt_of(run: Run) -> Attempt | None:
    return runner.attempt if (runner := RUNS.get(run.id)) else None


def _parked_attempt_of(run: Run) -> Attempt | None:
    return attempt if run.state == State.WAITING and (attempt := _attempt_of(run)) and attempt.parked else None
