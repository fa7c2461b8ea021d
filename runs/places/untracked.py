from django.conf import settings

from core.redaction import show_controls
from runs.copies.untracked import ChangeTracker
from runs.limits import RUN_LIMITS
from runs.models import Run
from runs.places.base import Discarding, Place
from runs.review.warnings import Evidence, warnings_for


class Untracked(Place):
    """The operator's folder itself, where there is no git to take snapshots or the folder is too large for them."""

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self._tracker = ChangeTracker(self.path, kept_in=settings.STATE_DIR / "runs" / str(run.id))

    async def prepare(self) -> None:
        await self._tracker.begin()

    async def take_up_again(self) -> None:
        await self._tracker.begin()

    async def take_result(self) -> None:
        files, diff, note = await self._tracker.changes()
        listed = [(show_controls(path), kind) for path, kind in files[: RUN_LIMITS.files]]
        self.run.changes = {
            "files": [{"path": path, "kind": kind} for path, kind in listed],
            "total": len(files),
            "diff": diff,
            "note": note,
        }
        evidence = Evidence(
            has_changes=None if note and not files else bool(files),
            altered=[path for path, kind in listed if kind != "added"],
            deleted=[path for path, kind in listed if kind == "deleted"],
        )
        self.run.remarks.warnings = warnings_for(self.run, evidence)

    async def discarding(self) -> Discarding:
        return Discarding(words="Its files stay as the agent left them, since the folder has no snapshots.")

    async def release(self) -> None:
        await self._tracker.forget()
        await super().release()
