"""What a run's work starts from and is merged with: the operator's folder, or the tip of a branch."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Collection, Mapping
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from dataclasses import replace
from pathlib import Path

from core import background
from runs import selectors
from runs.copies.checkouts import checkout_for, checkout_lock
from runs.copies.reach import Reach
from runs.copies.rewrite import require_whole
from runs.copies.store import SnapshotStore
from runs.copies.survey import Extent, FolderTooLarge, Others
from runs.copies.trees import Entry, Snapshot
from runs.models import Run
from runs.repositories.branch import Branch
from runs.repositories.checkout import Checkout
from runs.repositories.repository import Repository


def reach_of(run: Run) -> Reach:
    return Reach(Path(run.workspace), run.in_git.height)


def widest_reach(store: SnapshotStore, folder: Path) -> Reach:
    """The whole repository, unless that is too large, or is one of the home folder and so holds keys. It blocks."""
    repository = Repository.of(folder)
    if repository and repository.below.parts and not Path.home().resolve().is_relative_to(repository.top):
        whole = Reach(folder, len(repository.below.parts))
        with suppress(FolderTooLarge):
            store.survey_folder(whole, Extent())
            return whole
    return Reach(folder)


class Origin(ABC):
    def __init__(self, run: Run) -> None:
        self.run = run
        self.store = SnapshotStore.of(Path(run.workspace), run.id)

    @abstractmethod
    async def at_the_start(self, known: Collection[str]) -> Snapshot:
        """It raises `FolderTooLarge`. The known files count even if they are ignored or large."""

    @abstractmethod
    async def now(self, known: Collection[str], *, with_status: bool = False) -> Snapshot:
        """At any size. `with_status` also notes what is uncommitted, of which a branch has nothing."""

    @abstractmethod
    def on_disk(self, snapshot: Snapshot) -> AbstractAsyncContextManager[Path]:
        """A folder that holds what the snapshot was taken of, for a copy to get its history from."""

    @abstractmethod
    def ignored_beside(self, snapshot: Snapshot) -> set[str]:
        """What the operator's folder holds and git ignores. It blocks."""


class FolderOrigin(Origin):
    async def at_the_start(self, known: Collection[str]) -> Snapshot:
        reach = reach_of(self.run)
        await self.store.do(require_whole, reach.top)
        snapshot = await self.store.do(self.store.of_folder, reach, Extent(known), with_status=True)
        self.run.in_git.folders_branch = snapshot.notes.branch
        return snapshot

    async def now(self, known: Collection[str], *, with_status: bool = False) -> Snapshot:
        return await self.store.do(
            self.store.of_folder_at_any_size, reach_of(self.run), known, with_status=with_status
        )

    @asynccontextmanager
    async def on_disk(self, snapshot: Snapshot) -> AsyncIterator[Path]:
        yield Path(self.run.workspace)

    def ignored_beside(self, snapshot: Snapshot) -> set[str]:
        return set(snapshot.notes.ignored) - snapshot.files.keys()


class BranchOrigin(Origin):
    """A branch is read from a checkout of ours, so that its files are as a work tree has them and not as git does."""

    async def at_the_start(self, known: Collection[str]) -> Snapshot:
        return await self._at_the_tip(Extent(known))

    async def now(self, known: Collection[str], *, with_status: bool = False) -> Snapshot:
        return await self._at_the_tip(Extent(known, Others.NO_LARGE_ONES))

    @asynccontextmanager
    async def on_disk(self, snapshot: Snapshot) -> AsyncIterator[Path]:
        async with self.checkout() as checkout:
            await self.store.do(checkout.move_to, snapshot.notes.head or await asyncio.to_thread(self._tip))
            yield checkout.folder

    def ignored_beside(self, snapshot: Snapshot) -> set[str]:
        survey, _ = self.store.survey_folder(reach_of(self.run), Extent(others=Others.NO_LARGE_ONES))
        return set(survey.ignored) - snapshot.files.keys()

    def branch(self) -> Branch:
        """It blocks."""
        return Branch.of(Path(self.run.workspace), self.run.branch)

    @asynccontextmanager
    async def checkout(self) -> AsyncIterator[Checkout]:
        """All of a folder's runs share it, one at a time."""
        async with checkout_lock(self.store.path.name):
            branch = await asyncio.to_thread(self.branch)
            yield checkout_for(self.store.path.name, branch.repository)

    def check_out(self, checkout: Checkout, commit: str, extent: Extent, beside: Mapping[str, Entry]) -> Snapshot:
        """Moves the checkout to that commit, and gives its snapshot, with `beside` as further files. It blocks."""
        checkout.move_to(commit)
        found = self.store.of_folder(Reach(checkout.folder, self.run.in_git.height), extent)
        further = {path: entry for path, entry in beside.items() if path not in found.files}
        notes = replace(found.notes, branch=self.run.branch, beside_the_branch=sorted(further))
        return self.store.with_notes(self.store.changed(found, further), notes)

    async def _at_the_tip(self, extent: Extent) -> Snapshot:
        accepted = selectors.accepted_on(self.run.workspace, self.run.branch).only("in_git", "snapshots")
        runs = await background.in_database(list, accepted)
        async with self.checkout() as checkout:
            return await self.store.do(lambda: self.check_out(checkout, self._tip(), extent, self._beside(runs)))

    def _tip(self) -> str:
        return self.branch().tip()

    def _beside(self, accepted: list[Run]) -> dict[str, Entry]:
        """An ignored deliverable, such as a built package, is in no commit. Later goals must still find it."""
        files: dict[str, Entry | None] = {}
        for run in accepted:
            if run.in_git.beside_the_branch and run.snapshots and self.store.holds(run.snapshots.after):
                after = self.store[run.snapshots.after]
                files |= {path: after.files.get(path) for path in run.in_git.beside_the_branch}
        return {path: entry for path, entry in files.items() if entry}


def origin_of(run: Run) -> Origin:
    return BranchOrigin(run) if run.branch else FolderOrigin(run)
