"""Drives one run until it is ready for review, or cannot go on. The server owns it."""

import asyncio
import logging
from pathlib import Path

from agents.events import Ruling
from agents.failures import CostCapReached, Stopped, TurnFailure, UnknownSession
from chat.models import Conversation
from core import background
from core.errors import OUR_FAULT, Refusal
from core.processes.child import ChildFailed
from core.redaction import redact
from runs import instructions
from runs.changes import ChangeTracker
from runs.checks import all_not_yet_run, check_run
from runs.leg import Leg, spent_budget
from runs.limits import RUN_LIMITS
from runs.machine import Signal
from runs.models import Run
from runs.records import run_note

logger = logging.getLogger(__name__)

Ending = tuple[Signal, str]


class Runner:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.leg: Leg | None = None
        self.task = background.spawn(self._drive())

    async def halt(self) -> None:
        """Returns once nothing of the run is at work. Its state is left for the caller to move."""
        self.task.cancel()
        await asyncio.wait([self.task])

    async def _drive(self) -> None:
        tracker = ChangeTracker(self.run)
        try:
            await tracker.begin()
            while not (ending := await self._round()):
                pass
        except (Refusal, TurnFailure, ChildFailed, OSError) as failure:
            ending = Signal.FAIL, redact(str(failure), 1000)
        except Exception:
            logger.exception("A run broke off.")
            ending = Signal.FAIL, OUR_FAULT
        self.run.changes = await tracker.changes()
        self.run.move(*ending)
        run_note(self.run)

    async def _round(self) -> Ending | None:
        """Arm the loop once, and act on how it ends. `None` is for another round."""
        run = self.run
        if run.awaits_checks and not run.unsent:
            return await self._verify()
        if reason := spent_budget(run):
            return Signal.PAUSE, reason
        self._require_folder()
        leg = self.leg = Leg(run)
        run.awaits_checks, run.changes = False, {}
        async with leg.armed() as turn:
            if leg.claims_done:
                return await self._verify()
        run.move(Signal.REARM)
        failure = turn.failure
        if isinstance(failure, CostCapReached | Stopped):
            return Signal.PAUSE, spent_budget(run) or str(failure)
        if isinstance(failure, UnknownSession):
            await background.in_database(Conversation.objects.filter(run=run).update, session_id="")
            return Signal.FAIL, f"{run.presentation.name} no longer knows this run. Resuming starts it afresh."
        if failure:
            return Signal.FAIL, redact(str(failure), 1000)
        if leg.judged is None:
            return Signal.FAIL, f"{run.presentation.name} ended without running its goal loop."
        if leg.judged.ruling is Ruling.IMPOSSIBLE:
            return Signal.PAUSE, f"The judge found the goal impossible: {run.verdicts[-1]['reason']}"
        return None

    def _require_folder(self) -> None:
        if not Path(self.run.workspace).is_dir():
            raise TurnFailure("The working folder is gone. Put it back and resume, or stop the run.")

    async def _verify(self) -> Ending | None:
        run = self.run
        run.move(Signal.REARM)
        run.awaits_checks = True
        self._require_folder()
        run.checks = all_not_yet_run(run)
        for index, check in enumerate(run.checks):
            run.reason = f"Running check {index + 1} of {len(run.checks)}."
            run_note(run)
            run.checks[index] = await check_run(check["command"], Path(run.workspace))
        run.awaits_checks = False
        if all(check["passed"] for check in run.checks):
            return Signal.FINISH, ""
        run.unsent = [*run.unsent, instructions.failed_checks_note(run)]
        if run.retries == RUN_LIMITS.retries:
            return Signal.PAUSE, f"A check still fails, after {run.retries} tries at fixing it."
        run.retries += 1
        run.reason = (
            f"A check failed, and its output went back to the agent (try {run.retries} of {RUN_LIMITS.retries})."
        )
        run_note(run)
        return None
