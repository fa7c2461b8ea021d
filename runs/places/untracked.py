from django.conf import settings

from runs.copies.untracked import ChangeTracker
from runs.models import Run
from runs.places.base import Place
from runs.review.warnings import Findings, warnings_for


class Untracked(Place):
    """The operator's folder itself, where there is no git to take snapshots or the folder is too large for them."""

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self._tracker = ChangeTracker(self.path, kept_in=settings.STATE_DIR / "runs" / str(run.id))

    async def prepare(self) -> None:
        await self._tracker.begin()

    async def take_result(self) -> None:
        run = self.run
        run.changes = changes = await self._tracker.changes()
        found = Findings(
            has_changes=bool(changes["total"]) or (None if changes["note"] else False),
            altered=[file["path"] for file in changes["files"] if file["kind"] != "added"],
            deleted=[file["path"] for file in changes["files"] if file["kind"] == "deleted"],
        )
        run.warnings = warnings_for(run, found)

    async def release(self) -> None:
        await self._tracker.forget()
        await super().release()
