"""Finishes an Accept whose folder has moved on: it runs the checks on the merged work, and pays no agent."""

from chat.turns.seats import Seat
from runs.engine.runner import Ending, Runner
from runs.landing import changing, merging
from runs.landing.merging import Acceptance
from runs.limits import RUN_LIMITS
from runs.machine import Signal
from runs.places.in_copy import InCopy
from runs.records import Record

FAILS_WHEN_MERGED = (
    "Nothing was changed: merged with your folder, the work fails a check or lacks a deliverable. Send it back."
)
KEEPS_CHANGING = "Nothing was changed: your folder went on changing while the checks ran. Accept again when it rests."


class Recheck(Runner):
    _place: InCopy

    def __init__(self, record: Record, seat: Seat, acceptance: Acceptance) -> None:
        self._acceptance, self._rounds = acceptance, 0
        # A pause or a crash in the middle of this resumes with the checks, and ends in review.
        record.run.awaits_checks = True
        super().__init__(record, seat)

    async def _work(self) -> Ending:
        """Whatever keeps it from being accepted, the work is still there to review."""
        _, reason = await super()._work()
        self.run.awaits_checks = False
        return Signal.FINISH, reason

    async def _prepare(self) -> None:
        self._say("Your folder has changed, so the checks run again on the merged work.")

    async def _round(self) -> Ending | None:
        record, place, acceptance = self.record, self._place, self._acceptance
        async with changing.exclusively(record):
            merged = await merging.merged_cleanly(record, place)
            if is_ready := self._has_passed and merged.is_checked:
                await merging.require_same_goal(self.run, acceptance)
                await merging.accept(record, Signal.PASS_RECHECK, acceptance, merged)
            elif self._rounds == RUN_LIMITS.rechecks:
                return Signal.FINISH, KEEPS_CHANGING
            else:
                self._has_passed = False
                await merging.catch_up(record, place, merged, acceptance.caller)
        if is_ready:
            if acceptance.commit:
                await merging.commit_accepted(self.run)
            return Signal.FINISH, ""
        self._rounds += 1
        await self._run_checks()
        if not self._has_passed:
            return Signal.FINISH, FAILS_WHEN_MERGED
        place.note(checked=place.ids["result"])
        return None
