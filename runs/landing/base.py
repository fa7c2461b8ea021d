"""Where a run's work goes once it is accepted."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from core.caller import Caller
from runs.copies.store import SnapshotStore
from runs.copies.taking_back import TakingBack
from runs.landing import changing
from runs.landing.changing import Outcome
from runs.landing.holding import holding
from runs.machine import Move
from runs.places.base import Merging
from runs.places.choice import place_of
from runs.places.origins import reach_of
from runs.records import Record


class Destination(ABC):
    def __init__(self, record: Record) -> None:
        self.record = record
        self.run = record.run
        self.store = SnapshotStore.of(Path(self.run.workspace), self.run.id)

    @asynccontextmanager
    async def held(self) -> AsyncIterator[None]:
        """Hold it from the first look until the change, so that no other run's work arrives in between."""
        async with holding(reach_of(self.run).top):
            await self.repair()
            yield

    async def repair(self) -> None:
        """Finish or reverse a change for this run that was broken off."""
        await changing.repair(self.record)

    @abstractmethod
    async def require_ready(self) -> None:
        """Refuse while git is in the middle of something there. To abort that would throw away what we had written."""

    @abstractmethod
    async def merging(self) -> Merging | None:
        """The run's work together with what is there now, or `None` if the work is there already.

        It refuses work that could not be received, and changes no file.
        """

    @abstractmethod
    async def receive(self, merging: Merging | None, move: Move, caller: Caller, *, reason: str = "") -> None:
        """The work arrives, its assignment is done and the run moves: all three or none."""

    async def commit_if_asked(self) -> None:  # noqa: B027
        """For a destination where that is a step of its own. The work is accepted whatever happens here."""

    async def undoing(self) -> TakingBack:
        """What is there now, without the run's accepted work. It changes no file."""
        await self.require_ready()
        return await place_of(self.run).undoing()

    @abstractmethod
    async def give_back(self, taking_back: TakingBack | None, outcome: Outcome, caller: Caller) -> None:
        """The run ends without its work. With `None`, none of that had arrived."""
