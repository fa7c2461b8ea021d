"""What the two places with snapshots share. `Run.snapshots` holds their ids under these names.

base            The folder without the run's work
result          The folder with it. It is absent while the agent works.
checked         The result on which the checks last passed
reviewed        The result that the operator last sent back, and `reviewed_base`, its base
before, after   The folder just before and after Accept, which Undo swaps
origin, start   A copy before and after its set-up
first           The base that a run in the folder began with, once the operator's later edits are in its base
watched         The folder as it was when the agent began to work in its copy
"""

from abc import abstractmethod
from collections.abc import Container, Iterable
from contextlib import suppress
from dataclasses import dataclass

from agents.drivers import DRIVERS
from core.errors import Refusal
from core.names import some_of
from core.redaction import redact
from core.text import digest_of
from runs.copies.rewrite import Clash
from runs.copies.store import SnapshotStore
from runs.copies.trees import MARK_ENTRY, Snapshot, is_within
from runs.models import Run
from runs.places.base import Place
from runs.review.evidence import changes_of, findings_of
from runs.review.warnings import Findings, warnings_for

KEPT_FOR_GOOD = ("first", "base", "result", "reviewed", "reviewed_base", "before", "after")


@dataclass(frozen=True)
class Transition:
    """Files as they are now, and as they are to become."""

    old: Snapshot
    new: Snapshot


class Tracked(Place):
    """The methods that are not async block, and run on the store's thread. They do not change the run."""

    # The name of the snapshot that shows the place as the agent found it.
    AS_FOUND = "base"

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self.store = SnapshotStore.of(self.folder, run.id)

    @property
    def ids(self) -> dict[str, str]:
        return self.run.snapshots or {}

    def note(self, **ids: str | None) -> None:
        """`None` forgets one."""
        self.run.snapshots = {name: one for name, one in (self.ids | ids).items() if one}

    async def take_base(self) -> None:
        self.note(base=(await self.store.do(self._folder_now)).id)

    async def take_result(self) -> None:
        try:
            await self.refresh_result()
        except Refusal as failure:
            note = f"The changes could not be read. {redact(failure.message)}"
            self.run.changes = {"files": [], "total": 0, "diff": "", "note": note}
            self.run.warnings = warnings_for(self.run, Findings())

    async def refresh_result(self) -> None:
        base = await self.store.do(self._named, "base")
        result = await self.store.do(self._result_now)
        self.run.changes = await self.store.do(changes_of, self.store, base, result)
        start = await self.store.do(self._named, self.AS_FOUND)
        found = await self.store.do(findings_of, self.store, self.folder, base, result, place=self.path, start=start)
        self.run.warnings = warnings_for(self.run, found)
        self.note(result=result.id)
        work = [(path, result.files.get(path)) for path in base.paths_unlike(result)]
        self.run.work_digest = digest_of(work)

    async def release(self) -> None:
        self.run.snapshots = kept = {name: self.ids[name] for name in KEPT_FOR_GOOD if name in self.ids}
        # What is not let go here costs only space.
        with suppress(Refusal):
            await self.store.do(self.store.let_go, keeping=kept.values())
        await super().release()

    def taking_back(self, before: str, after: str) -> Transition:
        """The folder without what changed between the snapshots of these two names. Later edits stay."""
        with_work = self._named(after)
        now = self.store.of_folder(self.folder, also=with_work.files)
        merge = self.store.merge(base=with_work, folder=now, run=self._named(before))
        if merge.clashes:
            problem = f"Later edits to {some_of(merge.clashes)} overlap the run's changes; take those back first."
            raise Clash(problem, merge.clashes)
        return Transition(now, merge.merged)

    @abstractmethod
    def _result_now(self) -> Snapshot: ...

    def _folder_now(self, also: Iterable[str] = ()) -> Snapshot:
        return self.store.of_folder(self.folder, also=also)

    def _only_work(self, seen: Snapshot, *, always: Container[str] = ()) -> Snapshot:
        """Leaves out what only looks like a change, since taking that back or merging it would lose files."""
        base, start = self._named("base"), self._named(self.AS_FOUND)
        hidden = {*start.notes.ignored, *start.notes.left_out}
        # A file that was ignored shows up when the agent changes the rules, and one that grows too large drops out.
        new = seen.files.keys() - base.files.keys()
        uncovered = [path for path in new if is_within(path, hidden) and not is_within(path, always)]
        dropped = [path for path in base.files.keys() - seen.files.keys() if is_within(path, seen.notes.left_out)]
        litter = [path for path in new if self._is_litter(path, seen)]
        return self.store.changed(seen, {path: base.files.get(path) for path in (*uncovered, *dropped, *litter)})

    def _is_litter(self, path: str, seen: Snapshot) -> bool:
        driver = DRIVERS.get(self.run.agent)
        is_empty = seen.files[path].blob == MARK_ENTRY.blob and path not in self.run.deliverables
        return bool(driver and is_empty and path.partition("/")[0] in driver.litter)

    def _named(self, name: str) -> Snapshot:
        return self.store[self.ids[name]]
