"""What the operator does with an examination, and keeps from a review. Call these on the server's loop."""

from dataclasses import replace
from uuid import UUID

from core import background
from core.caller import Caller
from core.errors import InvalidPayload, NotFound, WrongState
from missions.document import Mission
from missions.plans.limits import LIMITS
from missions.services.edits import mission_change
from runs import machine
from runs.actions.acting import acting_on, carry_on_renewed
from runs.engine.own_changes import notice_saves
from runs.machine import Move, State
from runs.models import Run
from runs.models.examination import Examiner
from runs.models.parts import Command
from runs.verifying.verifiers import EXAMINER


async def run_examine(*, run_id: UUID, caller: Caller) -> Run:
    """A new examination of a result in review. What it finds goes to the agent once, as at the first."""
    async with acting_on(run_id, "Asked for an examination of", caller) as record:
        run = record.run
        machine.require_move(run.state, Move.SEND_BACK)
        await notice_saves(record)
        await carry_on_renewed(record, Move.SEND_BACK, caller)
        run.examiner = run.examiner or Examiner()
        EXAMINER.ask_for_a_new_look(run)
    return record.frozen()


async def run_keep_check(*, run_id: UUID, finding_id: str, caller: Caller) -> Run:
    async with acting_on(run_id, "Kept a finding as a check of", caller) as record:
        run = record.run
        machine.require(run.state, machine.IN_HAND | {State.ACCEPTED})
        faults = run.examination.faults if run.examination else []
        if not (fault := next((one for one in faults if one.id == finding_id), None)):
            raise NotFound("The run has no finding with that id; its examination lists them.")
        if not (fault.state == "fixed" and fault.command):
            raise WrongState("Only a finding that is fixed, and that has a command, can be kept as a check.")
        checks = run.verification.checks
        if all(check.command != fault.command for check in checks):
            label = f"This fault stays fixed: {fault.title}"
            checks.append(Command(fault.command, True, label=label, is_always_confined=True, is_from_a_finding=True))
    return record.frozen()


async def run_remember(*, run_id: UUID, text: str, caller: Caller) -> Run:
    """Add something that the operator told this run to its mission's facts, which every later run is told."""

    def with_the_fact(mission: Mission) -> Mission:
        if text in mission.facts:
            return mission
        facts = f"{mission.facts}\n\n{text}".strip()
        if len(facts) > LIMITS.facts:
            raise InvalidPayload.for_fields({"text": "The mission's facts have no room for this; shorten them first."})
        return replace(mission, facts=facts)

    async with acting_on(run_id, "Kept an instruction from", caller) as record:
        await background.in_thread(
            mission_change,
            mission_id=record.run.mission_id,
            change=with_the_fact,
            summary_prefix="Added an instruction to the facts of",
            caller=caller,
        )
    return record.frozen()
