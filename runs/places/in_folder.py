import os
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from typing import TypeVar

from missions.errors import ConfirmationRequired
from runs.copies.merging import merge
from runs.copies.reach import Reach
from runs.copies.survey import TOO_LARGE, Extent, Others
from runs.copies.trees import Entry, Snapshot
from runs.places.base import Discarding
from runs.places.tracked import Tracked
from runs.repositories.repository import Repository
from runs.review.warnings import Evidence

PERHAPS_MOVED = "perhaps a file of yours that was moved"

Value = TypeVar("Value")


class InFolder(Tracked):
    """The agent works in the operator's folder itself, so whatever changes there meanwhile counts as its work."""

    async def take_base(self) -> None:
        self.ids.base = (await self.origin.at_the_start(known=())).id

    async def prepare(self) -> None:
        await self.take_up_again()

    async def take_up_again(self) -> None:
        if self.ids.result and await self.exists():
            rebased = await self.store.do(self._base_with_later_edits)
            self.ids.first = self.ids.first or self.ids.base
            self.ids.base = rebased.id
            self.ids.result = ""

    async def take_result(self) -> None:
        # While the last result stands the agent has not worked, and anything newer is the operator's.
        if not self.ids.result:
            await super().take_result()

    @asynccontextmanager
    async def for_checks(self) -> AsyncIterator[None]:
        """Nothing is removed from the operator's folder unasked. What the checks leave goes with Reject."""
        had_result = self.run.has_result
        await self.forget_result()
        yield
        if had_result:
            await self.take_result()

    async def discarding(self) -> Discarding:
        if not self.ids.result:
            await self._refresh_result()
            raise ConfirmationRequired("Its changes can now be read; look at them, then reject.")
        taking_back = await self._taking_back(self.ids.base, self.ids.result)
        return Discarding(taking_back)

    async def _refresh_result(self) -> None:
        await super()._refresh_result()
        # The agent may have been asked to switch branch, and its work is on that one then.
        self.run.in_git.folders_branch = (await self.read(self.ids.result)).notes.branch

    def _evidence(self, base: Snapshot, result: Snapshot) -> Evidence:
        """To add a commit is ordinary work."""
        repository = Repository.of(self.folder)
        is_kept = repository and repository.leads_to(base.notes.head, start=result.notes.head or "HEAD")
        return replace(super()._evidence(base, result), has_lost_history=bool(base.notes.head) and not is_kept)

    def _as_found(self) -> Snapshot:
        return self.store[self.ids.base]

    def _result_now(self) -> Snapshot:
        base = self.store[self.ids.base]
        result = self._only_work(self._folder_since(base))
        moved = self._perhaps_moved(base, result)
        if not moved:
            return result
        notes = replace(result.notes, left_out=result.notes.left_out | dict.fromkeys(moved, PERHAPS_MOVED))
        return self.store.with_notes(self.store.changed(result, dict.fromkeys(moved)), notes)

    def _perhaps_moved(self, base: Snapshot, result: Snapshot) -> list[str]:
        """An ignored or large file that the agent has moved looks like a new one, which Reject would delete.

        A move keeps a file's time, so such a file is older than the run.
        """
        if not base.notes.left_out and base.notes.stamps.items() <= result.notes.stamps.items():
            return []
        known = {entry.blob for entry in base.files.values()}
        began = self.run.created_at.timestamp()
        moved = []
        for path in result.files.keys() - base.files.keys():
            with suppress(OSError):
                if result.files[path].blob not in known and (self.folder / path).lstat().st_mtime < began:
                    moved.append(path)
        return moved

    def _originals(self, before: Snapshot) -> dict[str, Entry]:
        first = self.store[self.ids.first].files if before.notes.mixed else {}
        return {path: first[path] for path in before.notes.mixed if path in first}

    def _folder_since(self, earlier: Snapshot) -> Snapshot:
        """At any size. If a large file that no snapshot holds is gone, a new large one may be that very file."""
        large = [path for path, why in earlier.notes.left_out.items() if why == TOO_LARGE]
        are_all_there = all(os.path.lexists(self.folder / path) for path in large)
        others = Others.ALL if are_all_there else Others.NO_LARGE_ONES
        return self.store.of_folder(Reach(self.folder), Extent(earlier.files, others, left_out=large))

    def _base_with_later_edits(self) -> Snapshot:
        """What the operator edited while the run rested is theirs, and Reject must keep it."""
        base = self.store[self.ids.base]
        result = self.store[self.ids.result]
        now = self.store.of_folder(Reach(self.folder), Extent(result.files, Others.NO_LARGE_ONES))
        rebased, mixed = self._without_the_agents_edits(now, base=base, result=result)
        notes = replace(
            base.notes,
            ignored=sorted({*base.notes.ignored, *now.notes.ignored}),
            left_out=base.notes.left_out | now.notes.left_out,
            permissions=_with_changes(base.notes.permissions, result.notes.permissions, now.notes.permissions),
            other_permissions=_with_changes(
                base.notes.other_permissions, result.notes.other_permissions, now.notes.other_permissions
            ),
            stamps=_with_changes(base.notes.stamps, result.notes.stamps, now.notes.stamps),
            mixed=sorted({*base.notes.mixed, *mixed}),
            uncommitted=sorted({*(base.notes.uncommitted or ()), *result.paths_unlike(now)}),
        )
        return self.store.with_notes(rebased, notes)

    def _without_the_agents_edits(
        self, now: Snapshot, *, base: Snapshot, result: Snapshot
    ) -> tuple[Snapshot, list[str]]:
        """It also gives the files in which those cannot be told from the operator's. These count as theirs."""
        merged = merge(self.store, base=result, folder=now, run=base)
        if not merged.clashes:
            return merged.merged, []
        theirs: dict[str, Entry | None] = {}
        mixed = []
        for path in result.paths_unlike(now):
            theirs[path] = now.files.get(path)
            if base.files.get(path) == result.files.get(path):
                continue
            if path not in merged.clashes and all(path in one.files for one in (base, now, merged.merged)):
                theirs[path] = merged.merged.files[path]
            else:
                mixed.append(path)
        return self.store.changed(base, theirs), mixed


def _with_changes(values: Mapping[str, Value], old: Mapping[str, Value], new: Mapping[str, Value]) -> dict[str, Value]:
    """`values`, with whatever changed from `old` to `new`."""
    changed = {path for path in old.keys() | new.keys() if old.get(path) != new.get(path)}
    kept = {path: value for path, value in values.items() if path not in changed}
    return kept | {path: new[path] for path in changed if path in new}
