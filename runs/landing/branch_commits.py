"""Turns a change between two snapshots of a branch into a commit on it, or takes such a commit back."""

import os
from collections.abc import Iterator
from pathlib import Path

from core.errors import Conflict, WrongState
from core.git import line
from core.names import some_of
from runs.copies.copy import overwrite
from runs.copies.reach import Reach
from runs.copies.rewrite import NOTHING_CHANGED
from runs.copies.survey import Extent, Others
from runs.copies.trees import Snapshot, Transition, is_mark, is_within
from runs.models.parts import Commit
from runs.places.origins import BranchOrigin
from runs.repositories.as_operator import GitRefused
from runs.repositories.branch import Branch
from runs.repositories.checkout import Checkout
from runs.repositories.trial_merge import trial_merge


class BranchCommits:
    """Each method also gives the branch as it then is, which a hook may have made differ from what was asked."""

    def __init__(self, origin: BranchOrigin, checkout: Checkout, mark: str) -> None:
        """`mark` goes into the reflog with each move of the branch."""
        self._origin = origin
        self._store = origin.store
        self._checkout = checkout
        self._repository = checkout.original
        self._branch = Branch(checkout.original, origin.run.branch)
        self._mark = mark

    async def add(
        self, files: Transition, *, message: str, merges: Commit | None = None
    ) -> tuple[Commit | None, Snapshot]:
        """There is no commit if git sees no change."""
        store = self._store
        checkout = self._checkout
        parent = files.old.notes.head
        ignored = await store.do(self._stage, files, merges)
        is_changed = await store.do(checkout.differs_from, parent)
        if not (is_changed or merges):
            return None, await store.do(self._branch_at, parent, files, ignored)
        await store.do(self._require_tip, parent)
        merging = merges.id if merges else ""
        await store.do(
            checkout.get_ready_to_commit, self._branch, message=message, merging=merging, tools=self._tools()
        )
        try:
            await checkout.commit(reason=self._mark)
        except GitRefused:
            # A hook that formats files often refuses the first time, and passes once they are as it wants them.
            if not await store.do(checkout.stage_edits_of_hooks):
                raise
            await checkout.commit(reason=self._mark)
        commit = await store.do(self._new_commit, parent)
        return commit, await store.do(self._branch_at, commit.id, files, ignored)

    async def take_back(self, commit: Commit | None, files: Transition) -> tuple[str, Snapshot]:
        """It says how, in words. A commit that someone else may have is never removed."""
        store = self._store
        name = self._branch.name
        ids = self._origin.run.snapshots
        assert ids
        is_last = commit and commit.id == files.old.notes.head
        if commit and is_last and not await store.do(self._branch.may_have_been_shared, commit.id):
            # That is not always the commit's own parent, since a hook can make a further commit.
            parent = (await store.do(store.__getitem__, ids.before)).notes.head
            await store.do(self._branch.move, old=commit.id, new=parent, reason=self._mark)
            how = f"Its commit {commit.id[:10]} is removed from {name}."
            return how, await store.do(self._branch_at, parent, files, set())
        if self._origin.run.in_git.merges:
            # git would go on counting those commits as merged, and no later merge would bring them again.
            raise WrongState(f"{NOTHING_CHANGED} This merge has been pushed or built on, so it cannot be undone here.")
        message = f'Revert "{commit.label}"\n\nThis reverts commit {commit.id}.' if commit else "Undo a goal"
        revert, after = await self.add(files, message=message)
        return f"A new commit on {name} does that, so the branch's history stays." if revert else "", after

    def _stage(self, files: Transition, merges: Commit | None) -> set[str]:
        """Gives the changed files that git ignores."""
        if merges:
            found = self._with_merge_by_git(files, merges)
        else:
            found = files.old
            self._checkout.move_to(found.notes.head)
        submodules = {*found.notes.submodules, *files.old.notes.submodules}
        changed = (path for path in found.paths_unlike(files.new) if not is_mark(path))
        paths = [path for path in changed if not is_within(path, submodules)]
        overwrite(self._store, Reach(self._checkout.folder, self._origin.run.in_git.height), paths, as_in=files.new)
        return self._checkout.stage(paths)

    def _with_merge_by_git(self, files: Transition, merges: Commit) -> Snapshot:
        """That also merges what no snapshot holds, such as a submodule's commit."""
        commit, clashes = trial_merge(self._repository, files.old.notes.head, merges.id)
        found = self._origin.check_out(self._checkout, commit, _extent_of(files), beside={})
        if unseen := [path for path in clashes if path not in found.files]:
            problem = f"The two branches clash in {some_of(unseen)}, which a copy does not hold as a file"
            raise WrongState(f"{NOTHING_CHANGED} {problem}; merge them in a terminal.")
        return found

    def _require_tip(self, commit: str) -> None:
        if self._branch.tip() != commit:
            raise Conflict(f"{NOTHING_CHANGED} {self._branch.name} moved at that very moment; try again.")

    def _new_commit(self, parent: str) -> Commit:
        tip = self._branch.tip()
        if self._branch.tip_before(self._mark) != parent:
            raise Conflict(f"{self._branch.name} moved while the commit was being made; look at it, then try again.")
        return Commit(tip, line(self._repository.git("log", "-1", "--no-show-signature", "--format=%s", tip, "--")))

    def _branch_at(self, commit: str, files: Transition, ignored: set[str]) -> Snapshot:
        paths = {*files.old.notes.beside_the_branch, *ignored}
        beside = {path: entry for path, entry in files.new.files.items() if path in paths}
        return self._origin.check_out(self._checkout, commit, _extent_of(files), beside)

    def _tools(self) -> Iterator[Path]:
        for folder in {self._repository.top, self._repository.folder}:
            for entry in folder.iterdir():
                if entry.is_dir() and (entry.name == "node_modules" or os.path.exists(entry / "pyvenv.cfg")):  # noqa: PTH110
                    yield entry


def _extent_of(files: Transition) -> Extent:
    return Extent({*files.old.files, *files.new.files}, Others.NO_LARGE_ONES)
