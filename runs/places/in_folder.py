from dataclasses import replace
from itertools import count
from pathlib import PurePosixPath

from runs.copies.trees import Entry, Snapshot, folders_above
from runs.places.tracked import Tracked, Transition


class InFolder(Tracked):
    """The agent works in the operator's folder itself, so whatever changes there meanwhile counts as its work."""

    async def prepare(self) -> None:
        if "result" in self.ids and await self.exists():
            rebased = await self.store.do(self._base_with_later_edits)
            self.note(first=self.ids.get("first", self.ids["base"]), base=rebased.id, result=None)

    async def take_result(self) -> None:
        # While the last result stands the agent has not worked, and anything newer is the operator's.
        if "result" not in self.ids:
            await super().take_result()

    def taking_back(self, before: str, after: str) -> Transition:
        """Where the agent's edits cannot be taken out of a file, its original comes back beside it."""
        files = super().taking_back(before, after)
        folders = {above for path in files.new.files for above in folders_above(path)}
        originals: dict[str, Entry] = {}
        for path in self._named(before).notes.mixed:
            if original := self._named("first").files.get(path):
                beside = _name_beside(path, taken={*files.new.files, *folders, *originals}, folders=folders)
                originals[beside] = original
        return Transition(files.old, self.store.changed(files.new, originals))

    def _result_now(self) -> Snapshot:
        return self._only_work(self.store.of_folder(self.folder, also=self._named("base").files))

    def _base_with_later_edits(self) -> Snapshot:
        """What the operator edited while the run rested is theirs, and Reject must keep it."""
        base, result = self._named("base"), self._named("result")
        now = self.store.of_folder(self.folder, also=result.files)
        merge = self.store.merge(base=result, folder=now, run=base)
        edited = result.paths_unlike(now)
        mixed = [path for path in edited if base.files.get(path) != result.files.get(path)] if merge.clashes else []
        parted = [path for path in mixed if path not in merge.clashes and _is_in_all(path, base, now, merge.merged)]
        # Where their edits cannot be told from the agent's, the whole file counts as theirs.
        theirs = {path: (merge.merged if path in parted else now).files.get(path) for path in edited}
        rebased = self.store.changed(base, theirs) if merge.clashes else merge.merged
        restamped = {path for path, _ in result.notes.stamps.items() ^ now.notes.stamps.items()}
        notes = replace(
            base.notes,
            ignored=sorted({*base.notes.ignored, *now.notes.ignored}),
            left_out=base.notes.left_out | now.notes.left_out,
            permissions=now.notes.permissions | base.notes.permissions,
            stamps={path: stamp for path, stamp in base.notes.stamps.items() if path not in restamped}
            | {path: stamp for path, stamp in now.notes.stamps.items() if path in restamped},
            mixed=sorted({*base.notes.mixed, *mixed} - set(parted)),
        )
        return self.store.with_notes(rebased, notes)


def _is_in_all(path: str, *snapshots: Snapshot) -> bool:
    return all(path in snapshot.files for snapshot in snapshots)


def _name_beside(path: str, *, taken: set[str], folders: set[str]) -> str:
    file = PurePosixPath(path)
    parent = file.parent if str(file.parent) in folders else PurePosixPath()
    names = (f"{file.stem[:50]} (original{f' {n}' if n > 1 else ''}){file.suffix[:20]}" for n in count(1))
    return next(beside for name in names if (beside := str(parent / name)) not in taken)
