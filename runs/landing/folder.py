"""The operator's folder, as a destination."""

import asyncio
from dataclasses import replace
from pathlib import Path

from core.caller import Caller
from core.errors import Busy, WrongState
from runs.copies.rewrite import NOTHING_CHANGED
from runs.copies.taking_back import TakingBack
from runs.copies.trees import Transition
from runs.landing.base import Destination
from runs.landing.changing import Outcome
from runs.landing.clashes import require_no_clash
from runs.landing.committing import FolderCommit, NotCommitted
from runs.landing.open_files import require_closed
from runs.landing.writing import end_with
from runs.machine import Move
from runs.models.parts import Caution
from runs.places.base import Merging
from runs.places.choice import place_of
from runs.places.origins import reach_of
from runs.repositories.branch import Branch
from runs.repositories.repository import Repository
from runs.review.warnings import branch_in_words, change_of_branch


class FolderDestination(Destination):
    async def require_ready(self) -> None:
        repository = await asyncio.to_thread(Repository.of, Path(self.run.workspace))
        if repository and (unfinished := await asyncio.to_thread(repository.in_the_middle_of)):
            problem = f"git is in the middle of {unfinished} in your folder; finish or abort that, then try again."
            raise Busy(f"{NOTHING_CHANGED} {problem}")

    async def merging(self) -> Merging | None:
        merging = await place_of(self.run).merging()
        if merging is None:
            return None
        # This comes first, since a file that is being written would clash again however that were resolved.
        await asyncio.to_thread(require_closed, Path(self.run.workspace), merging.touched)
        await require_no_clash(self.record, self.store, merging.clashes)
        return merging

    async def receive(self, merging: Merging | None, move: Move, caller: Caller, *, reason: str = "") -> None:
        ids = self.run.snapshots
        in_git = self.run.in_git
        files = None
        if ids and merging:
            ids = replace(ids, before=merging.folder.id, after=merging.merged.id)
            in_git = replace(in_git, folders_branch=merging.folder.notes.branch)
            files = Transition(merging.folder, merging.merged)
        elif ids and ids.result:
            ids = replace(ids, before=ids.base, after=ids.result)
        outcome = Outcome(move.name, done=True, reason=reason, snapshots=ids, in_git=in_git)
        await end_with(self.record, reach_of(self.run), files, outcome, caller)

    async def commit_if_asked(self) -> None:
        run = self.run
        if not (run.acceptance and run.acceptance.commit):
            return
        try:
            outcome = await FolderCommit(run, self.store).make()
        except NotCommitted as cause:
            outcome = f"Nothing was committed. {cause}"
            run.remarks.warnings.append(Caution(code="not_committed", message=outcome))
        self.record.say(f"{run.reason} {outcome}".strip())

    async def undoing(self) -> TakingBack:
        taking_back = await super().undoing()
        if await self.store.do(self._is_on_another_branch, taking_back):
            where = branch_in_words(self.run.in_git.folders_branch)
            raise WrongState(f"{NOTHING_CHANGED} This work is on {where}; switch your folder to it, then undo.")
        return taking_back

    async def give_back(self, taking_back: TakingBack | None, outcome: Outcome, caller: Caller) -> None:
        await end_with(self.record, reach_of(self.run), taking_back.files if taking_back else None, outcome, caller)

    def _is_on_another_branch(self, taking_back: TakingBack) -> bool:
        """It is not if it has come along uncommitted, or has been merged into this one."""
        ids = self.run.snapshots
        if not (ids and change_of_branch(self.run)):
            return False
        after = self.store[ids.after]
        changed = set(self.store[ids.before].paths_unlike(after))
        is_missing_here = bool(changed) and changed <= set(after.paths_unlike(taking_back.files.old))
        branch = Branch.of(Path(self.run.workspace), self.run.in_git.folders_branch)
        return is_missing_here and branch.exists() and not branch.repository.leads_to(branch.tip(), start="HEAD")
