"""A branch, as a destination. Accept is one commit, which is made in a checkout of ours.

The branch moves first, under a mark in git's reflog. Then the operator's folder follows, if it has that branch checked
out, and the run ends. If that fails or the server dies, the mark tells which move to take back.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from uuid import uuid4

from core.caller import Caller
from core.errors import Conflict, WrongState
from core.git import GitFailed
from core.names import some_of
from runs.copies.rewrite import NOTHING_CHANGED
from runs.copies.taking_back import TakingBack
from runs.copies.trees import Snapshot, Transition, is_within
from runs.landing.base import Destination
from runs.landing.branch_commits import BranchCommits
from runs.landing.changing import Outcome
from runs.landing.checked_out import following
from runs.landing.clashes import require_no_clash
from runs.landing.writing import end_with, require_writable
from runs.machine import Move
from runs.places.base import Merging
from runs.places.choice import place_of
from runs.places.origins import BranchOrigin, reach_of
from runs.records import Record
from runs.repositories.as_operator import GitRefused
from runs.repositories.branch import follow_in_index
from runs.review.warnings import SUBMODULES_ARE_APART


class BranchDestination(Destination):
    def __init__(self, record: Record) -> None:
        super().__init__(record)
        self._origin = BranchOrigin(self.run)

    async def repair(self) -> None:
        await super().repair()
        if self.run.in_git.move_under_way:
            await asyncio.to_thread(self._move_back)
            self.run.in_git.move_under_way = ""
            await self.record.store()

    async def require_ready(self) -> None:
        await asyncio.to_thread(lambda: self._origin.branch().checked_out_in())

    async def merging(self) -> Merging:
        merging = await place_of(self.run).merging()
        assert merging
        await self.store.do(self._require_submodules_untouched, merging)
        await require_no_clash(self.record, self.store, merging.clashes)
        return merging

    async def receive(self, merging: Merging | None, move: Move, caller: Caller, *, reason: str = "") -> None:
        run = self.run
        assert merging
        assert run.snapshots
        files = Transition(merging.folder, merging.merged)
        async with self._moving(files) as commits:
            commit, after = await commits.add(files, message=run.commit_message, merges=run.in_git.merges)
            beside = {*files.old.notes.beside_the_branch, *after.notes.beside_the_branch}
            delivered = [path for path in files.old.paths_unlike(after) if path in beside]
            outcome = Outcome(
                move.name,
                done=True,
                reason=f"{reason} {_not_committed(delivered)}".strip(),
                snapshots=replace(run.snapshots, before=files.old.id, after=after.id),
                in_git=replace(run.in_git, commit=commit, beside_the_branch=delivered, move_under_way=""),
            )
            await self._end(Transition(files.old, after), outcome, caller)

    async def undoing(self) -> TakingBack:
        taking_back = await super().undoing()
        if taking_back.overlaps:
            # Half a revert, with the originals beside their files, is nothing that a branch should hold.
            problem = f"Later commits overlap this run's changes to {some_of(taking_back.overlaps)}"
            raise WrongState(f"{NOTHING_CHANGED} {problem}; undo those first, or revert it in a terminal.")
        return taking_back

    async def give_back(self, taking_back: TakingBack | None, outcome: Outcome, caller: Caller) -> None:
        if taking_back is None:
            await end_with(self.record, reach_of(self.run), None, outcome, caller)
            return
        files = taking_back.files
        async with self._moving(files) as commits:
            how, after = await commits.take_back(self.run.in_git.commit, files)
            in_git = replace(self.run.in_git, move_under_way="")
            outcome = replace(outcome, reason=f"{outcome.reason} {how}".strip(), in_git=in_git)
            await self._end(Transition(files.old, after), outcome, caller)

    @asynccontextmanager
    async def _moving(self, files: Transition) -> AsyncIterator[BranchCommits]:
        # This is asked again after the commit. Asking now spares the operator's hooks a commit that cannot stay.
        if folder := await self.store.do(following, self._origin, files):
            await require_writable(self.run, folder.reach, folder.files)
        mark = self.run.in_git.move_under_way = f"Mission Control {uuid4().hex[:8]}"
        try:
            await self.record.store()
            async with self._origin.checkout() as checkout:
                yield BranchCommits(self._origin, checkout, mark)
        except GitRefused as refusal:
            if self.run.is_open:
                self.run.remarks.commit_refusal = refusal.said or refusal.message
                await self.record.store()
            last_words = refusal.said.rpartition("\n")[2][:200]
            raise Conflict(f"{NOTHING_CHANGED} git or a hook refused the commit. {last_words}".strip()) from None
        finally:
            # A move that was carried through has cleared its mark, so this takes back only one that was not.
            await self.repair()

    async def _end(self, files: Transition, outcome: Outcome, caller: Caller) -> None:
        if not (folder := await self.store.do(following, self._origin, files)):
            await end_with(self.record, reach_of(self.run), None, outcome, caller)
            return
        await self.store.do(follow_in_index, folder.work_tree, old=files.old.notes.head, new=files.new.notes.head)
        await end_with(self.record, folder.reach, folder.files, outcome, caller)

    def _move_back(self) -> None:
        """A commit that the operator has built on or pushed since stays."""
        branch = self._origin.branch()
        mark = self.run.in_git.move_under_way
        if not (branch.exists() and (earlier := branch.tip_before(mark))):
            return
        tip = branch.tip()
        if branch.is_not_alone_with(tip):
            return
        if work_tree := branch.checked_out_in():
            # The index may be what refused to follow in the first place.
            with suppress(GitFailed):
                follow_in_index(work_tree, old=tip, new=earlier)
        branch.move(old=tip, new=earlier, reason="Mission Control took its last move back")

    def _require_submodules_untouched(self, merging: Merging) -> None:
        assert self.run.snapshots
        result: Snapshot = self.store[self.run.snapshots.result]
        submodules = sorted({*merging.folder.notes.submodules, *result.notes.submodules})
        touched = [one for one in submodules if any(is_within(path, [one]) for path in merging.touched)]
        # A merge takes each submodule's commit from git's own merge.
        if touched and not self.run.in_git.merges:
            problem = SUBMODULES_ARE_APART.format(some_of(touched))
            raise WrongState(f"{NOTHING_CHANGED} {problem} Send the work back, or run the goal for your folder.")


def _not_committed(paths: list[str]) -> str:
    if not paths:
        return ""
    return f"git ignores {some_of(paths)}, so that is in no commit. You can download it here, and later goals have it."
