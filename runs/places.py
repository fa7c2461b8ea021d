"""Where a run works, and what that keeps other runs from."""

import asyncio
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

from django.conf import settings

from runs.changes import ChangeTracker
from runs.models import Run


class Place(ABC):
    # The operator's folder, which the run is about.
    folder: Path
    # Where the agent and the checks work.
    path: Path
    # The files that no other open run may work in, if there are any.
    lock: Path | None

    @abstractmethod
    async def prepare(self) -> None:
        """Get ready for the agent. It is called again at each resume, and must then keep the work so far."""

    @abstractmethod
    async def changes(self) -> dict[str, Any]:
        """What has changed since the run began, as `Run.changes` holds it."""

    @abstractmethod
    async def release(self) -> None:
        """The run is over, so drop whatever was kept for it."""

    async def exists(self) -> bool:
        return await asyncio.to_thread(self.path.is_dir)

    def clashes_with(self, other: "Place") -> bool:
        ours, theirs = self.lock, other.lock
        return bool(ours and theirs and (ours.is_relative_to(theirs) or theirs.is_relative_to(ours)))


class InFolder(Place):
    """The agent works in the operator's folder itself."""

    def __init__(self, run: Run) -> None:
        self.folder = self.path = self.lock = Path(run.workspace)
        self._tracker = ChangeTracker(self.path, kept_in=settings.STATE_DIR / "runs" / str(run.id))

    async def prepare(self) -> None:
        await self._tracker.begin()

    async def changes(self) -> dict[str, Any]:
        return await self._tracker.changes()

    async def release(self) -> None:
        await self._tracker.forget()


def place_of(run: Run) -> Place:
    return InFolder(run)
