from dataclasses import replace

from runs.copies.trees import Snapshot
from runs.places.tracked import Tracked


class InFolder(Tracked):
    """The agent works in the operator's folder itself, so whatever changes there meanwhile counts as its work."""

    async def prepare(self) -> None:
        if "result" in self.ids and await self.exists():
            self.note(base=(await self.store.do(self._base_with_later_edits)).id, result=None)

    async def take_result(self) -> None:
        # While the last result stands the agent has not worked, and anything newer is the operator's.
        if "result" not in self.ids:
            await super().take_result()

    def _result_now(self) -> Snapshot:
        return self._only_work(self.store.of_folder(self.folder, also=self._named("base").files))

    def _at_start(self) -> Snapshot:
        return self._named("base")

    def _base_with_later_edits(self) -> Snapshot:
        """What the operator edited while the run rested is theirs, and Reject must keep it."""
        base, result = self._named("base"), self._named("result")
        now = self.store.of_folder(self.folder, also=result.files)
        merge = self.store.merge(base=result, folder=now, run=base)
        edited = {path: now.files.get(path) for path in result.paths_unlike(now)}
        # Where their edits cannot be told from the agent's, the whole file counts as theirs.
        rebased = self.store.changed(base, edited) if merge.clashes else merge.merged
        ignored = sorted({*base.notes.ignored, *now.notes.ignored})
        notes = replace(base.notes, ignored=ignored, left_out=base.notes.left_out | now.notes.left_out)
        return self.store.with_notes(rebased, replace(notes, permissions=now.notes.permissions | notes.permissions))
