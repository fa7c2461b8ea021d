"""The story of a run: it is taken from stage to stage until it is ready for review, or cannot go on.

prepare   Make its place, run the set-up command, and try the checks once.
work      The agent works, until its judge rules that it is done.
verify    The verifiers look at the result, and then the examiner. What they find goes back to the agent.
recheck   The operator has changed the result. What the verifiers find goes to the review.
land      The operator has accepted it, and the checks must first pass on the merged work.
"""

import asyncio
import logging
from contextlib import AsyncExitStack, suppress

from agents.drivers import driver_of
from agents.failures import TurnFailure
from chat.turns.running import spec_in_conversation
from chat.turns.seats import Seat
from core import background, live
from core.awake import keeping_awake
from core.caller import SERVER
from core.clock import Stopwatch
from core.errors import OUR_FAULT, Refusal
from core.jobs import Jobs
from core.names import some_of
from core.processes.child import ChildFailed
from core.redaction import redact
from runs.copies.rewrite import Clash
from runs.engine import prompts
from runs.engine.accepting import Accepting, with_what_landed
from runs.engine.attempt import Attempt, spent_budget
from runs.engine.endings import Ending, ending_after, ending_after_findings, out_of_budget
from runs.engine.groundwork import take_on_groundwork
from runs.engine.leaving_out import put_back_what_was_left_out
from runs.engine.new_files import note_on_new_files
from runs.engine.own_changes import check_own_changes
from runs.engine.recovery import recover
from runs.limits import RUN_LIMITS
from runs.machine import Move, Stage, State
from runs.models import Run
from runs.places.bounds import can_be_confined, require_local_commands
from runs.places.choice import place_of
from runs.places.ports import port_for
from runs.records import Record
from runs.trying.trials import trials_make_way
from runs.verifying.checks import check_before_the_work
from runs.verifying.commands import run_command
from runs.verifying.set_up import set_up_fault_in
from runs.verifying.verifiers import EXAMINER, findings_note, findings_on, verify

# A crash loses at most this many seconds of the time that a run has worked.
STORE_TIME_EVERY = 5

logger = logging.getLogger(__name__)

RUNS: Jobs["Runner"] = Jobs(recover=recover)


class Runner:
    def __init__(self, record: Record, seat: Seat) -> None:
        """Starts at once, and gives the seat up when it ends."""
        self.record = record
        self.run = record.run
        self.attempt: Attempt | None = None
        self._place = place_of(self.run)
        self._is_finishing = False
        self._held_for_the_agent = AsyncExitStack()
        self._agent_stands_by = False
        RUNS.start(self.run.id, self._drive(), self).add_done_callback(lambda _: _free(seat))

    async def halt(self) -> None:
        """Returns once nothing of the run is at work. One that has just passed its verifiers is then in review."""
        await (RUNS.wait if self._is_finishing else RUNS.cancel)(self.run.id)

    async def _drive(self) -> None:
        counting = background.spawn(self._count_time())
        try:
            with keeping_awake():
                ending = await self._go_through_the_stages()
            if self.run.is_live:
                await self._place.take_result()
        finally:
            counting.cancel()
            await asyncio.wait([counting])
        if self.run.stage == Stage.LAND and self.run.is_live:
            ending = self._back_to_review(ending.reason)
            with suppress(Refusal):
                await put_back_what_was_left_out(self.record, SERVER)
        if self.run.is_live:
            await asyncio.wait([self.record.move(*ending)])
        await self.record.store_eventually()

    async def _go_through_the_stages(self) -> Ending:
        """Each stage either moves the run to another one, or gives its ending."""
        stages = {
            Stage.PREPARE: self._prepare,
            Stage.WORK: self._work,
            Stage.VERIFY: self._verify,
            Stage.RECHECK: self._recheck,
            Stage.LAND: self._land,
        }
        ending = None
        try:
            async with self._held_for_the_agent:
                await self._take_up()
                while not ending:
                    ending = await stages[Stage(self.run.stage)]()
        except (Refusal, TurnFailure, ChildFailed, OSError) as failure:
            return Ending(Move.FAIL, redact(str(failure), 1000))
        except Exception:
            logger.exception("A run broke off.")
            return Ending(Move.FAIL, OUR_FAULT)
        return ending

    async def _take_up(self) -> None:
        run = self.run
        surroundings = run.surroundings
        await trials_make_way(run.id)
        surroundings.port = await background.in_database(port_for, run)
        # Only new terms end a run's confinement. If the computer can no longer confine, its commands fail and say why.
        surroundings.confined = surroundings.confined or await asyncio.to_thread(can_be_confined, run)
        if run.stage != Stage.PREPARE:
            await self._place.take_up_again()
        if run.stage != Stage.LAND:
            await put_back_what_was_left_out(self.record, SERVER)
        if run.stage == Stage.VERIFY and run.dialogue.unsent:
            run.stage = Stage.WORK
        run.remarks.clashes = []

    async def _prepare(self) -> Ending | None:
        """All that comes before the agent, so that a failure here costs nothing."""
        run = self.run
        verification = run.verification
        await self._place.make_room()
        await self._have_the_agent_stand_by()
        if run.is_in_copy:
            self.record.say("Copying the folder.")
        try:
            await self._place.prepare()
        except Clash as clash:
            if not run.is_unbegun:
                raise
            run.stacking.clashed_on = run.stacking.builds_on
            return Ending(Move.QUEUE, clash.message)
        if verification.setup:
            self.record.say("Running the set-up command.")
            command = verification.setup.command
            verification.setup = await run_command(command, self._place, seconds=RUN_LIMITS.setup_seconds)
            if not verification.setup.passed:
                return Ending(Move.FAIL, _why_set_up_failed(run))
        await self._place.note_set_up()
        await take_on_groundwork(run)
        failed = await check_before_the_work(self.record, self._place)
        if problem := await set_up_fault_in(failed, self._place):
            return Ending(Move.PAUSE, problem)
        run.reason = ""
        run.stage = Stage.WORK
        if verification.clashed:
            run.dialogue.unsent.append(prompts.clashes_note(run, verification.clashed))
        elif run.acceptance:
            # The operator's click was the Accept, and there is nothing for an agent to do.
            run.stage = Stage.LAND
            await self._place.take_result()
        return None

    async def _work(self) -> Ending | None:
        run = self.run
        if spent_budget(run):
            return out_of_budget(run)
        await self._require_place()
        await self._place.forget_result()
        if note := await background.uninterrupted(note_on_new_files(run)):
            run.dialogue.unsent.append(note)
        if run.own_changes.untold:
            run.dialogue.unsent.append(prompts.own_changes_note(run))
            run.own_changes.untold = []
        run.own_changes.is_unseen = False
        run.changes = {}
        run.remarks.warnings = []
        EXAMINER.forget(run)
        # If a crash came before this is stored, the old result would stand, and hide what the agent did next.
        await self.record.store()
        await self._have_the_agent_stand_by()
        self.attempt = Attempt(self.record)
        async with self.attempt.under_way():
            claims_done = self.attempt.claims_done
            if claims_done:
                # The agent's processes are still alive here, and a check may need one of them.
                self._place.is_agent_still_writing = self.attempt.is_declared_done
                await self._run_the_verifiers()
        return await (self._act_on_findings() if claims_done else ending_after(self.attempt, self.record))

    async def _verify(self) -> Ending | None:
        await self._run_the_verifiers()
        return await self._act_on_findings()

    async def _run_the_verifiers(self) -> None:
        self.run.stage = Stage.VERIFY
        self.record.move(Move.GO_ON)
        await self._require_place()
        findings = await verify(self.record, self._place)
        self._is_finishing = not (findings or EXAMINER.is_due(self.run))

    async def _act_on_findings(self) -> Ending | None:
        run = self.run
        findings = findings_on(run)
        if not findings:
            return await self._examine()
        run.stage = Stage.WORK
        run.dialogue.unsent.append(findings_note(run))
        ending = ending_after_findings(findings, run, objection=self.attempt.objection if self.attempt else "")
        if not ending:
            tries = f"try {run.tries.after_findings} of {RUN_LIMITS.retries}"
            self.record.say(f"{findings[0].summary}, and the agent was told ({tries}).")
        return ending

    async def _examine(self) -> Ending | None:
        """The agent hears of each finding once. Whatever is left then goes to the review."""
        run = self.run
        if EXAMINER.is_due(run) and run.budget.cost_ceiling and not run.cost_left:
            return out_of_budget(run)
        await EXAMINER.look(self.record, self._place)
        findings = EXAMINER.findings(run)
        if not findings or (spent_budget(run) and out_of_budget(run).move is Move.PAUSE):
            self._is_finishing = True
            return Ending(Move.FINISH)
        EXAMINER.await_repair(run)
        run.stage = Stage.WORK
        run.dialogue.unsent.append(findings[0].note)
        self.record.say(f"{findings[0].summary}, and the agent was told.")
        return None

    async def _recheck(self) -> Ending:
        findings = await check_own_changes(self.record)
        await EXAMINER.prove_again(self.record)
        self._is_finishing = True
        self.run.stage = Stage.VERIFY
        return Ending(Move.FINISH, f"{findings[0].summary}. The agent was not asked to fix it." if findings else "")

    async def _land(self) -> Ending:
        assert self.run.acceptance
        await Accepting(self.record, self.run.acceptance).check_again_and_land()
        return Ending(Move.ACCEPT_AS_CHECKED)

    def _back_to_review(self, problem: str) -> Ending:
        """Whatever keeps it from being accepted, the work is still there to review."""
        assert self.run.acceptance
        self.run.stage = Stage.VERIFY
        return Ending(Move.FINISH, with_what_landed(problem, self.run.acceptance))

    async def _have_the_agent_stand_by(self) -> None:
        await asyncio.to_thread(require_local_commands, self.run)
        if not self._agent_stands_by:
            terms = await asyncio.to_thread(prompts.terms_of_turns, self.run)
            spec = await background.in_database(spec_in_conversation, terms, self.run.conversation)
            await self._held_for_the_agent.enter_async_context(driver_of(self.run.agent).standing_by(spec))
            self._agent_stands_by = True

    async def _require_place(self) -> None:
        if not await self._place.exists():
            raise TurnFailure("The working folder is gone. Put it back and resume, or stop the run.")

    async def _count_time(self) -> None:
        stopwatch = Stopwatch()
        store_at = 0.0
        try:
            async for seconds in stopwatch.laps():
                self._add_time(seconds)
                if self.run.seconds >= store_at:
                    store_at = self.run.seconds + STORE_TIME_EVERY
                    await asyncio.wait([self.record.store()])
        finally:
            self._add_time(stopwatch.lap())
            self.record.store()

    def _add_time(self, seconds: float) -> None:
        if self.run.state != State.NEEDS_YOU:
            self.run.seconds += seconds


def _why_set_up_failed(run: Run) -> str:
    if run.surroundings.blocked:
        return f"The set-up command may not write in {some_of(run.surroundings.blocked)}. Allow that, or correct it."
    return "The set-up command failed, so the agent was not started. Correct it or your folder, and resume."


def _free(seat: Seat) -> None:
    seat.give_up()
    # A queued run may be waiting for this very seat.
    live.changes.ring()
