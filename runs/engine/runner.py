"""Drives one run until it is ready for review, or cannot go on. The server owns it."""

import asyncio
import logging
from contextlib import AsyncExitStack

from agents.drivers import driver_of
from agents.events import Ruling
from agents.failures import CostCapReached, Stopped, TurnFailure, Unanswered, UnknownSession
from chat.models import Conversation
from chat.turns.running import spec_in_conversation
from chat.turns.seats import Seat
from core import background, live
from core.awake import keeping_awake
from core.clock import Stopwatch
from core.errors import OUR_FAULT, Refusal
from core.jobs import Jobs
from core.names import some_of
from core.processes.child import ChildFailed
from core.redaction import redact
from runs.copies.rewrite import Clash
from runs.engine import prompts
from runs.engine.attempt import Leg, spent_budget
from runs.engine.ports import port_for
from runs.engine.recovery import recover
from runs.engine.retries import ending_after
from runs.limits import RUN_LIMITS
from runs.machine import Signal, State
from runs.places.bounds import can_be_confined, require_local_commands
from runs.places.choice import place_of
from runs.places.tracked import Tracked
from runs.records import Record
from runs.verifying.checks import all_not_yet_run, check_run

SETUP_FAILED = "The set-up command failed, so the agent was not started. Correct it or your folder, and resume."
# A crash loses at most this many seconds of the time that a run has worked.
STORE_TIME_EVERY = 5

logger = logging.getLogger(__name__)

Ending = tuple[Signal, str]


RUNS: Jobs["Runner"] = Jobs(recover=recover)


def _free(seat: Seat) -> None:
    seat.give_up()
    # A queued run may be waiting for this very seat.
    live.changes.ring()


class Runner:
    def __init__(self, record: Record, seat: Seat) -> None:
        """Starts at once, and gives the seat up when it ends."""
        self.record, self.run = record, record.run
        self.leg: Leg | None = None
        self._place = place_of(self.run)
        self._has_passed = False
        self._held_for_the_agent = AsyncExitStack()
        self._agent_stands_by = False
        RUNS.start(self.run.id, self._drive(), self).add_done_callback(lambda _: _free(seat))

    async def halt(self) -> None:
        """Returns once nothing of the run is at work. It is then in review if its checks had passed, and else live."""
        await (RUNS.wait if self._has_passed else RUNS.cancel)(self.run.id)

    async def _drive(self) -> None:
        counting = background.spawn(self._count_time())
        try:
            with keeping_awake():
                ending = await self._work()
            if self.run.is_live:
                await self._take_result()
        finally:
            counting.cancel()
            await asyncio.wait([counting])
        self.run.awaits_checks &= not self._has_passed
        if self.run.is_live:
            await asyncio.wait([self.record.move(*ending)])
        await self.record.store_eventually()

    async def _take_result(self) -> None:
        await self._place.take_result()
        if self._has_passed and isinstance(self._place, Tracked):
            self._place.note(checked=self._place.ids.get("result"))

    async def _count_time(self) -> None:
        stopwatch, store_at = Stopwatch(), 0.0
        try:
            async for seconds in stopwatch.laps():
                self.run.seconds += 0 if self.run.state == State.NEEDS_YOU else seconds
                if self.run.seconds >= store_at:
                    store_at = self.run.seconds + STORE_TIME_EVERY
                    await asyncio.wait([self.record.store()])
        finally:
            self.run.seconds += 0 if self.run.state == State.NEEDS_YOU else stopwatch.lap()
            self.record.store()

    async def _work(self) -> Ending:
        try:
            async with self._held_for_the_agent:
                await self._settle_terms()
                ending = await self._prepare()
                while not ending:
                    ending = await self._round()
        except (Refusal, TurnFailure, ChildFailed, OSError) as failure:
            return Signal.FAIL, redact(str(failure), 1000)
        except Exception:
            logger.exception("A run broke off.")
            return Signal.FAIL, OUR_FAULT
        return ending

    async def _settle_terms(self) -> None:
        run = self.run
        run.port = await background.in_database(port_for, run)
        # Only new terms end a run's confinement. If the computer can no longer confine, its commands fail and say why.
        run.confined = run.confined or await asyncio.to_thread(can_be_confined, run)

    async def _have_the_agent_stand_by(self) -> None:
        await asyncio.to_thread(require_local_commands, self.run)
        if not self._agent_stands_by:
            terms = await asyncio.to_thread(prompts.terms_of_turns, self.run)
            spec = await background.in_database(spec_in_conversation, terms, self.run.conversation)
            await self._held_for_the_agent.enter_async_context(driver_of(self.run.agent).standing_by(spec))
            self._agent_stands_by = True

    async def _prepare(self) -> Ending | None:
        """All that comes before the agent, so that a failure here costs nothing."""
        run = self.run
        if run.awaits_preparation:
            await self._place.make_room()
            await self._have_the_agent_stand_by()
            if run.is_in_copy:
                self._say("Copying the folder.")
        try:
            await self._place.prepare()
        except Clash as clash:
            if not run.is_unbegun:
                raise
            run.clashed_on = run.builds_on
            return Signal.QUEUE, clash.message
        if run.awaits_preparation:
            if run.setup:
                self._say("Running the set-up command.")
                run.setup = await check_run(run.setup["command"], self._place, seconds=RUN_LIMITS.setup_seconds)
                if not run.setup["passed"]:
                    return Signal.FAIL, SETUP_FAILED
            for number, check in enumerate(run.checks if run.check_first else (), start=1):
                self._say(f"Running check {number} of {len(run.checks)} before the agent begins.")
                check["passed_before"] = (await check_run(check["command"], self._place))["passed"]
            await self._place.note_set_up()
            run.awaits_preparation, run.reason = False, ""
        run.warnings, run.clashes = [], []
        # If a crash came first, the old result would stand, and hide what the agent did next.
        await self.record.store()
        return None

    async def _round(self) -> Ending | None:
        """Arm the loop once, and act on how it ends. `None` is for another round."""
        run = self.run
        if run.awaits_checks and not run.unsent:
            return await self._verify()
        if spent_budget(run):
            return self._out_of_budget()
        await self._require_place()
        await self._have_the_agent_stand_by()
        leg = self.leg = Leg(self.record)
        run.awaits_checks, run.changes = False, {}
        async with leg.armed() as turn:
            if leg.claims_done:
                return await self._verify()
        failure = turn.failure
        if isinstance(failure, Unanswered) and run.asked:
            return Signal.SHELVE, run.reason
        self.record.move(Signal.REARM)
        if isinstance(failure, Unanswered):
            return None
        if isinstance(failure, CostCapReached) or (isinstance(failure, Stopped) and spent_budget(run)):
            return self._out_of_budget()
        if isinstance(failure, Stopped):
            return Signal.PAUSE, str(failure)
        if isinstance(failure, UnknownSession):
            await background.in_database(Conversation.objects.filter(run=run).update, session_id="")
            return Signal.FAIL, f"{run.presentation.name} no longer knows this run. Resuming starts it afresh."
        if failure:
            return ending_after(failure, run)
        if leg.judged is None:
            return Signal.FAIL, f"{run.presentation.name} ended without running its goal loop."
        if leg.judged.ruling is Ruling.IMPOSSIBLE:
            return Signal.PAUSE, f"The judge found the goal impossible: {run.verdicts[-1]['reason']}"
        return None

    def _out_of_budget(self) -> Ending:
        run = self.run
        if run.cost_ceiling and run.turns < run.allowed.turns and run.seconds < run.allowed.seconds:
            # Only its share is spent. Autopilot gives it another, if any of the budget is left.
            return Signal.QUEUE, ""
        return Signal.PAUSE, spent_budget(run) or str(CostCapReached())

    async def _require_place(self) -> None:
        if not await self._place.exists():
            raise TurnFailure("The working folder is gone. Put it back and resume, or stop the run.")

    def _say(self, doing: str) -> None:
        self.run.reason = doing
        self.record.store()

    async def _run_checks(self) -> None:
        run = self.run
        run.awaits_checks, run.checks, run.missing = True, all_not_yet_run(run), []
        self.record.move(Signal.REARM)
        await self._require_place()
        for number, check in enumerate(run.checks, start=1):
            self._say(f"Running check {number} of {len(run.checks)}.")
            check.update(await check_run(check["command"], self._place))
        run.missing = await asyncio.to_thread(self._place.missing_deliverables)
        self._has_passed = run.checks_passed and not run.missing

    async def _verify(self) -> Ending | None:
        run = self.run
        await self._run_checks()
        if self._has_passed:
            return Signal.FINISH, ""
        run.awaits_checks = False
        run.unsent = [*run.unsent, prompts.failed_checks_note(run)]
        lack = f"A deliverable is missing ({some_of(run.missing)})" if run.checks_passed else ""
        if run.retries == RUN_LIMITS.retries:
            return Signal.PAUSE, f"{lack or 'A check still fails'}, after {run.retries} tries at fixing it."
        run.retries += 1
        told = f"{lack}, and the agent was told" if lack else "A check failed, and its output went back to the agent"
        self._say(f"{told} (try {run.retries} of {RUN_LIMITS.retries}).")
        return None
