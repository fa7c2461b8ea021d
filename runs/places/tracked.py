"""What the two places with snapshots share."""

from abc import abstractmethod
from collections.abc import Container
from contextlib import suppress
from dataclasses import astuple

from agents.drivers import DRIVERS
from core.errors import Refusal
from core.redaction import redact
from core.text import digest_of
from runs.copies.taking_back import TakingBack, taking_back
from runs.copies.trees import EMPTY_MARK, MARK_ENTRY, Entry, Snapshot, is_within
from runs.machine import Stage
from runs.models import Run
from runs.models.parts import SnapshotIds
from runs.places.base import Place
from runs.places.origins import origin_of
from runs.review.evidence import changes_of, evidence_of, unchanged_among
from runs.review.losses import losses_between
from runs.review.warnings import Evidence, warnings_for


class Tracked(Place):
    """The methods that are not async block, and run on the store's thread. They do not change the run."""

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self.origin = origin_of(run)
        self.store = self.origin.store

    @property
    def ids(self) -> SnapshotIds:
        assert self.run.snapshots
        return self.run.snapshots

    @abstractmethod
    async def take_base(self) -> None:
        """It raises `FolderTooLarge` for a folder that can have no snapshots."""

    async def read(self, snapshot_id: str) -> Snapshot:
        return await self.store.do(self.store.__getitem__, snapshot_id)

    async def forget_result(self) -> None:
        self.ids.result = ""

    async def take_result(self) -> None:
        try:
            await self._refresh_result()
        except Refusal as failure:
            note = f"The changes could not be read. {redact(failure.message)}"
            self.run.changes = {"files": [], "total": 0, "diff": "", "note": note}
            self.run.remarks.warnings = warnings_for(self.run, Evidence())

    async def undoing(self) -> TakingBack:
        if not self.ids.after:
            return await super().undoing()
        return await self._taking_back(self.ids.before, self.ids.after)

    async def release(self) -> None:
        self.run.snapshots = self.ids.those_that_outlast_the_run()
        # What is not let go here costs only space.
        with suppress(Refusal):
            await self.store.do(self.store.let_go, keeping=filter(None, astuple(self.ids)))
        await super().release()

    async def forget(self) -> None:
        had_result = self.run.has_result
        self.run.snapshots = SnapshotIds()
        await super().forget()
        if had_result:
            with suppress(Refusal):
                await self.store.do(self.store.compact)

    async def _refresh_result(self) -> None:
        run = self.run
        base = await self.read(self.ids.base)
        result = await self.store.do(self._result_now)
        changes = await self.store.do(changes_of, self.store, base, result)
        evidence = await self.store.do(self._evidence, base, result)
        evidence.losses = await losses_between(self.store, base, result)
        self.ids.result = result.id
        run.changes = changes
        run.remarks.warnings = warnings_for(run, evidence)
        run.verification.unchanged = unchanged_among(run.verification.deliverables, base, result)
        digest = digest_of([(path, result.files.get(path)) for path in base.paths_unlike(result)])
        if digest != run.stacking.work_digest and run.stage != Stage.LAND:
            run.stacking.version = digest if changes["total"] else ""
        run.stacking.work_digest = digest

    @abstractmethod
    def _result_now(self) -> Snapshot: ...

    @abstractmethod
    def _as_found(self) -> Snapshot:
        """The place as it was when the agent began."""

    def _evidence(self, base: Snapshot, result: Snapshot) -> Evidence:
        return evidence_of(self.store, base, result, place=self.path, start=self._as_found())

    async def _taking_back(self, before_id: str, after_id: str) -> TakingBack:
        before = await self.read(before_id)
        after = await self.read(after_id)
        now = await self.origin.now({*before.files, *after.files})
        originals = await self.store.do(self._originals, before)
        return await self.store.do(taking_back, self.store, before=before, after=after, now=now, originals=originals)

    def _originals(self, before: Snapshot) -> dict[str, Entry]:
        """Files to put beside those that the agent's edits cannot be taken out of."""
        return {}

    def _only_work(self, seen: Snapshot, *, always: Container[str] = ()) -> Snapshot:
        """Leaves out what only looks like a change, since taking that back or merging it would lose files."""
        base = self.store[self.ids.base]
        found = self._as_found()
        hidden = {*found.notes.ignored, *found.notes.left_out}
        new = seen.files.keys() - base.files.keys()
        # A file that was ignored shows up when the agent changes the rules, and one that is made unreadable drops out.
        uncovered = [path for path in new if is_within(path, hidden) and not is_within(path, always)]
        dropped = [path for path in base.files.keys() - seen.files.keys() if is_within(path, seen.notes.left_out)]
        litter = [path for path in new if self._is_litter(path, seen)]
        # To fetch a submodule that the operator has left empty is no work.
        empty = {path for path in base.notes.submodules if f"{path}/{EMPTY_MARK}" in base.files}
        fetched = [path for path in base.paths_unlike(seen) if is_within(path, empty)] if empty else []
        not_work = (*uncovered, *dropped, *litter, *fetched)
        return self.store.changed(seen, {path: base.files.get(path) for path in not_work})

    def _is_litter(self, path: str, seen: Snapshot) -> bool:
        driver = DRIVERS.get(self.run.agent)
        is_empty = seen.files[path].blob == MARK_ENTRY.blob and path not in self.run.verification.deliverables
        return bool(driver and is_empty and path.partition("/")[0] in driver.litter)
