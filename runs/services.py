"""How the operator steers a run. `decisions.py` has the ways to end one. Call these on the server's loop."""

from collections.abc import Sequence
from contextlib import suppress
from uuid import UUID

from agents.failures import Unanswered
from chat.rules import rule_add
from chat.turns.answers import NotWaiting, Response
from core import background
from core.caller import Caller
from core.errors import InvalidPayload, NotFound, WrongState
from core.redaction import hide_our_tokens
from missions.deliverables import inner_paths
from runs import instructions, machine
from runs.acting import STORE_SECONDS, acting_on, carry_on, carry_on_renewed, halt, seat_for, send_back
from runs.checks import not_yet_run
from runs.leg import Leg
from runs.limits import RUN_LIMITS
from runs.machine import Signal, State
from runs.models import Run
from runs.records import Record
from runs.runner import RUNS, Runner
from runs.starting import remember_on_mission

WOKEN_BY_HAND = "Wait no longer. Go on with the goal."


async def run_pause(*, run_id: UUID, caller: Caller) -> Run:
    """A run whose checks have just passed goes to review instead."""
    async with acting_on(run_id, "Asked to pause", caller) as record:
        await halt(record, Signal.PAUSE, "You paused it.", caller)
    return record.snapshot()


async def run_resume(*, run_id: UUID, caller: Caller) -> Run:
    async with acting_on(run_id, "Resumed", caller) as record:
        await carry_on_renewed(record, Signal.RESUME, caller)
    return record.snapshot()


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
            if not (run.is_in_copy and run.awaits_preparation):
                raise InvalidPayload.for_fields({"setup": "This run has no copy that is still to be set up."})
            run.setup = not_yet_run(setup) if setup else None
        _replace_requirements(run, checks, deliverables)
        with suppress(NotFound):
            await background.in_thread(
                remember_on_mission, run, checks=checks, setup=setup, deliverables=deliverables, caller=caller
            )
    return record.snapshot()


async def run_wake(*, run_id: UUID, caller: Caller) -> Run:
    async with acting_on(run_id, "Woke", caller) as record:
        run = record.run
        machine.require_signal(run.state, Signal.WAKE)
        if run.is_resting:
            await carry_on(record, Signal.WAKE, caller)
        else:
            await _deliver(record, WOKEN_BY_HAND, caller)
    return record.snapshot()


async def run_check(*, run_id: UUID, caller: Caller) -> Run:
    """End a parked run's wait, and go to its checks while its processes still run."""
    async with acting_on(run_id, "Went to the checks of", caller) as record:
        run = record.run
        machine.require_signal(run.state, Signal.WAKE)
        if leg := _leg_of(run):
            leg.declare_done()
            record.move(Signal.WAKE, caller=caller)
    return record.snapshot()


async def run_message(*, run_id: UUID, text: str, caller: Caller) -> Run:
    """It goes before the loop. In review it sends the work back, and on a halted run it waits for the resume."""
    text = hide_our_tokens(text)
    async with acting_on(run_id, "Sent a message to", caller) as record:
        run = record.run
        machine.require(run.state, machine.OPEN)
        _require_begun(run)
        await _deliver(record, text, caller)
    return record.snapshot()


async def run_subgoal_add(*, run_id: UUID, text: str, caller: Caller) -> Run:
    text = " ".join(hide_our_tokens(text).split())
    async with acting_on(run_id, "Added a criterion to", caller) as record:
        run = record.run
        machine.require(run.state, machine.LIVE | machine.HALTED)
        _require_begun(run)
        if text not in run.subgoals:
            if len(run.subgoals) >= RUN_LIMITS.subgoals:
                raise InvalidPayload.for_fields({"text": f"Remove one first: a run takes {RUN_LIMITS.subgoals}."})
            instructions.require_judgeable(run, also=text, field="text")
            run.subgoals, run.awaits_checks = [*run.subgoals, text], False
            await _rearm(record, caller)
    return record.snapshot()


async def run_subgoal_remove(*, run_id: UUID, text: str, caller: Caller) -> Run:
    async with acting_on(run_id, "Removed a criterion from", caller) as record:
        run = record.run
        machine.require(run.state, machine.LIVE | machine.HALTED)
        if text not in run.subgoals:
            raise NotFound("The run has no such criterion; give its exact text.")
        run.subgoals = [one for one in run.subgoals if one != text]
        run.unsent = [*run.unsent, f"This is no longer needed: {text}"]
        await _rearm(record, caller)
    return record.snapshot()


async def run_answer(*, run_id: UUID, response: Response, caller: Caller) -> Run:
    async with acting_on(run_id, "Answered a request in", caller) as record:
        run = record.run
        if (leg := _leg_of(run)) and leg.turn and isinstance(leg.turn.failure, Unanswered):
            # The answer has come just as the run was being put to rest.
            await RUNS.wait(run.id, seconds=STORE_SECONDS)
        if run.is_resting:
            await _answer_at_rest(record, response, caller)
        elif leg and leg.turn:
            await leg.turn.answer(response)
        else:
            raise WrongState("The run waits for no answer; look at it again.")
    return record.snapshot()


async def _answer_at_rest(record: Record, response: Response, caller: Caller) -> None:
    """The turn that asked is over, so the answer goes to the agent as a message."""
    run = record.run
    if not (asked := next((one for one in run.asked if one["requestId"] == response.request_id), None)):
        raise NotWaiting
    outcome = response.outcome_of(asked)
    if response.always:
        await background.in_database(rule_add, conversation=run.conversation, asked=asked)
    run.asked = [one for one in run.asked if one is not asked]
    run.unsent = [*run.unsent, instructions.answer_note(asked, outcome, response.answer)]
    run.granted = [*run.granted, asked] if outcome == "allowed" else run.granted
    if not run.asked:
        await carry_on(record, Signal.ANSWER, caller, even_if_full=True)


def _require_begun(run: Run) -> None:
    """Until then autopilot may withdraw it, and what it had been told would be lost."""
    if run.is_unbegun and not run.is_at_work:
        raise WrongState("This run has not begun. To tell its agent something, add a note to its goal.")


def _replace_requirements(run: Run, checks: Sequence[str] | None, deliverables: Sequence[str] | None) -> None:
    commands_before = [check["command"] for check in run.checks]
    commands = commands_before if checks is None else list(checks)
    paths = run.deliverables if deliverables is None else inner_paths(deliverables)
    if (commands, paths) == (commands_before, run.deliverables):
        return
    complaint = instructions.failed_checks_note(run)
    before = {check["command"]: check.get("passed_before") for check in run.checks}
    run.checks = [{**not_yet_run(command), "passed_before": before.get(command)} for command in commands]
    run.deliverables, run.missing = paths, []
    if complaint in run.unsent:
        # The agent had said that it was done, so the new checks get their say before it is paid again.
        run.unsent, run.awaits_checks = [text for text in run.unsent if text != complaint], True
    elif not (run.awaits_checks or run.awaits_preparation):
        notes = f"{instructions.checks_note(run)}\n\n{instructions.deliverables_note(run)}".strip()
        run.unsent = [*run.unsent, f"The checks have been corrected. {notes}"]


async def _rearm(record: Record, caller: Caller) -> None:
    """Have the agent take up a changed goal or a message now. A halted run does so when it is resumed."""
    run = record.run
    # Going on ends the wait, so the agent must hear that its request was not answered.
    run.unsent = [*(instructions.answer_note(asked, "open", ()) for asked in run.asked), *run.unsent]
    if runner := RUNS.get(run.id):
        await runner.halt()
    if run.is_resting:
        # One that waits for a slot or for its provider takes it up when that wait is over.
        if run.state == State.NEEDS_YOU:
            await carry_on(record, Signal.ANSWER, caller, even_if_full=True)
    elif run.is_live:
        record.move(Signal.REARM, caller=caller)
        Runner(record, seat_for(run, even_if_full=True))
    elif run.state == State.REVIEW:
        await send_back(record, caller)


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
