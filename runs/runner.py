"""Drives one run until it is ready for review, or cannot go on. The server owns it."""

import asyncio
import logging

from agents.events import Ruling
from agents.failures import CostCapReached, Stopped, TurnFailure, UnknownSession
from chat.models import Conversation
from chat.turns.seats import Seat
from core import background
from core.clock import Stopwatch
from core.errors import OUR_FAULT, Refusal
from core.jobs import Jobs
from core.processes.child import ChildFailed
from core.redaction import redact
from runs import instructions, machine
from runs.checks import all_not_yet_run, check_run
from runs.leg import Leg, spent_budget
from runs.limits import RUN_LIMITS
from runs.machine import Signal
from runs.models import Run
from runs.places import place_of
from runs.records import Record

INTERRUPTED = "The server stopped during this run. Resume it to go on."
# A crash loses at most this many seconds of the time that a run has worked.
STORE_TIME_EVERY = 5

logger = logging.getLogger(__name__)

Ending = tuple[Signal, str]


async def _recover() -> None:
    for run in await background.in_database(list, Run.objects.filter(state__in=machine.LIVE)):
        record = Record(run)
        run.changes = await place_of(run).changes()
        await record.move(Signal.INTERRUPT, INTERRUPTED)


RUNS: Jobs["Runner"] = Jobs(recover=_recover)


class Runner:
    def __init__(self, record: Record, seat: Seat) -> None:
        """Starts at once, and gives the seat up when it ends."""
        self.record, self.run = record, record.run
        self.leg: Leg | None = None
        self._place = place_of(self.run)
        self._has_passed = False
        RUNS.start(self.run.id, self._drive(), self).add_done_callback(lambda _: seat.give_up())

    async def halt(self) -> None:
        """Returns once nothing of the run is at work. It is then in review if its checks had passed, and else live."""
        await (RUNS.wait if self._has_passed else RUNS.cancel)(self.run.id)

    async def _drive(self) -> None:
        counting = background.spawn(self._count_time())
        try:
            ending = await self._work()
            self.run.changes = await self._place.changes()
        finally:
            counting.cancel()
            await asyncio.wait([counting])
        self.run.awaits_checks &= not self._has_passed
        await asyncio.wait([self.record.move(*ending)])
        await self.record.store_eventually()

    async def _count_time(self) -> None:
        stopwatch, store_at = Stopwatch(), 0.0
        try:
            async for seconds in stopwatch.laps():
                self.run.seconds += seconds
                if self.run.seconds >= store_at:
                    store_at = self.run.seconds + STORE_TIME_EVERY
                    await asyncio.wait([self.record.store()])
        finally:
            self.run.seconds += stopwatch.lap()
            self.record.store()

    async def _work(self) -> Ending:
        try:
            await self._place.prepare()
            while not (ending := await self._round()):
                pass
        except (Refusal, TurnFailure, ChildFailed, OSError) as failure:
            return Signal.FAIL, redact(str(failure), 1000)
        except Exception:
            logger.exception("A run broke off.")
            return Signal.FAIL, OUR_FAULT
        return ending

    async def _round(self) -> Ending | None:
        """Arm the loop once, and act on how it ends. `None` is for another round."""
        run = self.run
        if run.awaits_checks and not run.unsent:
            return await self._verify()
        if reason := spent_budget(run):
            return Signal.PAUSE, reason
        await self._require_place()
        leg = self.leg = Leg(self.record)
        run.awaits_checks, run.changes = False, {}
        async with leg.armed() as turn:
            if leg.claims_done:
                return await self._verify()
        self.record.move(Signal.REARM)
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

    async def _require_place(self) -> None:
        if not await self._place.exists():
            raise TurnFailure("The working folder is gone. Put it back and resume, or stop the run.")

    async def _verify(self) -> Ending | None:
        run = self.run
        run.awaits_checks, run.checks = True, all_not_yet_run(run)
        self.record.move(Signal.REARM)
        await self._require_place()
        for index, check in enumerate(run.checks):
            run.reason = f"Running check {index + 1} of {len(run.checks)}."
            self.record.store()
            run.checks[index] = await check_run(check["command"], self._place.path)
        self._has_passed = all(check["passed"] for check in run.checks)
        if self._has_passed:
            return Signal.FINISH, ""
        run.awaits_checks = False
        run.unsent = [*run.unsent, instructions.failed_checks_note(run)]
        if run.retries == RUN_LIMITS.retries:
            return Signal.PAUSE, f"A check still fails, after {run.retries} tries at fixing it."
        run.retries += 1
        run.reason = (
            f"A check failed, and its output went back to the agent (try {run.retries} of {RUN_LIMITS.retries})."
        )
        self.record.store()
        return None
