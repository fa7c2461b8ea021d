"""The story of Accept, from the operator's click to the commit.

The work is merged with what its destination holds now. If the checks have passed on exactly that, it lands at once.
Otherwise the run goes to the stage `land`, where they run again on the merged work. No agent is paid for that.
"""

import asyncio
from typing import NoReturn

from core import background
from core.caller import Caller, Role
from core.errors import Conflict, Refusal
from core.names import some_of
from missions.errors import ConfirmationRequired
from runs import machine
from runs.assignments.choice import assignment_of
from runs.copies.rewrite import NOTHING_CHANGED
from runs.engine.leaving_out import leave_out, put_back_what_was_left_out
from runs.engine.own_changes import notice_saves
from runs.landing.changing import catch_up
from runs.landing.choice import destination_of
from runs.limits import RUN_LIMITS
from runs.machine import Move, Stage
from runs.models.parts import Acceptance
from runs.places.base import Merging
from runs.places.choice import place_of
from runs.records import Record
from runs.review.older_work import older_work_warning
from runs.review.warnings import change_of_branch
from runs.verifying.earlier_checks import has_new_earlier_checks, take_on_earlier_checks
from runs.verifying.verifiers import must_see_merged_work, verify

CHECKING_AGAIN = "The checks run again on the work, {}."
FAILS_WHEN_MERGED = "{problem} when the work is tried {how}. Send it back, or put it right."


class Accepting:
    def __init__(self, record: Record, acceptance: Acceptance) -> None:
        self._record = record
        self._run = record.run
        self._acceptance = acceptance
        self._caller = Caller(Role.OPERATOR, from_page=acceptance.from_page)
        self._place = place_of(self._run)
        self._destination = destination_of(record)
        # For each time that the checks have run again, the paths that changed in the folder while they did.
        self._changed_during_checks: list[set[str]] = []

    async def begin(self) -> None:
        """The click. Afterwards the run is accepted, or is at the stage `land` and needs a runner."""
        try:
            async with self._destination.held():
                machine.require_move(self._run.state, Move.ACCEPT)
                await self._destination.require_ready()
                await self._require_same_purpose()
                await self._require_current_groundwork()
                await self._require_reviewed()
                await self._require_clashes_resolved()
                await leave_out(self._record, self._acceptance.left_out, self._caller)
                await self._land_or_check_again()
        except Refusal:
            await put_back_what_was_left_out(self._record, self._caller)
            raise

    async def _land_or_check_again(self) -> None:
        merging = await self._destination.merging()
        self._run.acceptance = self._acceptance
        if merging and (self._must_check_again(merging) or await has_new_earlier_checks(self._run)):
            self._run.stage = Stage.LAND
            self._record.move(Move.CHECK_AGAIN, CHECKING_AGAIN.format(self._what_is_checked), caller=self._caller)
            return
        await self._destination.receive(merging, Move.ACCEPT, self._caller)
        await self._destination.commit_if_asked()

    def _must_check_again(self, merging: Merging) -> bool:
        if must_see_merged_work(self._run) and merging.unchecked != []:
            return True
        verification = self._run.verification
        return not (verification.has_passed or (self._acceptance.anyway and self._is_excused()))

    async def check_again_and_land(self) -> None:
        """The stage `land`. It ends with the run accepted, or with a refusal that says why it is not."""
        has_passed = False
        # A pause may break off the checks, but not a change to files.
        while not await background.uninterrupted(self._land_or_catch_up(has_passed)):
            findings = await verify(self._record, self._place)
            if findings and not self._is_excused():
                problem = FAILS_WHEN_MERGED.format(problem=findings[0].summary, how=self._what_is_checked)
                raise Conflict(f"{NOTHING_CHANGED} {problem}")
            has_passed = True

    @property
    def _what_is_checked(self) -> str:
        left_out = self._acceptance.left_out
        without = f"without {some_of(left_out)} and " if left_out else ""
        return f"{without}with the latest changes in {self._run.destination_name}"

    def _is_excused(self) -> bool:
        verification = self._run.verification
        failed = {check.command for check in verification.held_checks if not check.passed}
        return (
            self._acceptance.anyway and failed.isdisjoint(self._acceptance.must_pass) and not verification.unresolved
        )

    async def _land_or_catch_up(self, has_passed: bool) -> bool:
        """Says whether it has landed. If not, the copy now holds the merged work, for the checks to run on."""
        async with self._destination.held():
            await self._destination.require_ready()
            merging = await self._destination.merging()
            assert merging
            if not (has_passed and self._is_checked_enough(merging)):
                await catch_up(self._record, merging, self._caller)
                await take_on_earlier_checks(self._run)
                return False
            await self._require_same_purpose()
            await self._destination.receive(merging, Move.ACCEPT_AS_CHECKED, self._caller, reason=_unchecked(merging))
            await self._destination.commit_if_asked()
        return True

    def _is_checked_enough(self, merging: Merging) -> bool:
        """A file that never rests, such as a log, must not block Accept for ever, unless the run changed it too."""
        changed = set(merging.unchecked or ())
        earlier = self._changed_during_checks
        earlier.append(changed)
        is_last_round = len(earlier) == RUN_LIMITS.rechecks
        contested = sorted(changed.intersection(merging.touched))
        if contested and is_last_round:
            problem = f"{some_of(contested)} went on changing in {self._run.destination_name} while the checks ran."
            raise Conflict(f"{NOTHING_CHANGED} {problem} Accept again when that has stopped.")
        is_restless = len(earlier) > 1 and changed <= earlier[-2]
        return not changed or (not contested and (is_restless or is_last_round))

    async def _require_same_purpose(self) -> None:
        if self._acceptance.confirmed:
            return
        await background.in_thread(assignment_of(self._run).require_unchanged)
        if change := await asyncio.to_thread(change_of_branch, self._run):
            raise ConfirmationRequired(f'{change} Switch back, or send "confirm": true to accept it there.')

    async def _require_current_groundwork(self) -> None:
        if self._acceptance.confirmed:
            return
        if older := await background.in_database(older_work_warning, self._run):
            raise ConfirmationRequired(f'{older} Bring it up to date, or send "confirm": true to accept it as it is.')

    async def _require_reviewed(self) -> None:
        """`confirm` does not get past this, since it may have been given to another question."""
        await notice_saves(self._record)
        own = self._run.own_changes
        is_shown = (
            self._run.snapshots and self._acceptance.seen and self._acceptance.seen == self._run.snapshots.result
        )
        if own.is_unseen and not is_shown:
            own.is_unseen = False
            await self._show_first("The copy has changed since the review was made; look again, then accept.")

    async def _require_clashes_resolved(self) -> None:
        paths = [] if self._acceptance.confirmed else await self._place.files_with_both_sides()
        if paths:
            problem = f"Both sides of a clash are still in {some_of(paths)}"
            await self._show_first(f'{problem}; send the work back, or send "confirm": true to accept it so.')

    async def _show_first(self, question: str) -> NoReturn:
        await self._place.take_result()
        await self._record.store()
        raise ConfirmationRequired(question if self._run.has_result else self._run.changes["note"])


def with_what_landed(problem: str, acceptance: Acceptance) -> str:
    """One click accepts a run's foundations first, and those stay accepted when the run itself is refused."""
    if not acceptance.accepted_first:
        return problem
    titles = some_of([f'"{title}"' for title in acceptance.accepted_first])
    return f"{titles} went in first, but this run did not. {problem.removeprefix(NOTHING_CHANGED).strip()}"


def _unchecked(merging: Merging) -> str:
    if not merging.unchecked:
        return ""
    return f"The checks did not see the latest of {some_of(merging.unchecked)}, which went on changing meanwhile."
