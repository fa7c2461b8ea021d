"""Where a run's work goes once it is accepted."""

from abc import ABC, abstractmethod
from contextlib import AbstractAsyncContextManager

from core.caller import Caller
from runs.copies.taking_back import TakingBack
from runs.landing.changing import Outcome
from runs.machine import Move
from runs.places.base import Merging
from runs.records import Record


class Destination(ABC):
    def __init__(self, record: Record) -> None:
        self.record = record
        self.run = record.run

    @abstractmethod
    def held(self) -> AbstractAsyncContextManager[None]:
        """Hold it from the first look until the change, so that no other run's work arrives in between."""

    @abstractmethod
    async def merging(self) -> Merging | None:
        """The run's work together with what is there now, or `None` if the work is there already.

        It refuses work that could not be received, and changes no file.
        """

    @abstractmethod
    async def receive(self, merging: Merging | None, move: Move, caller: Caller, *, reason: str = "") -> None:
        """The work arrives, its assignment is done and the run moves: all three or none."""

    @abstractmethod
    async def give_back(self, taking_back: TakingBack | None, outcome: Outcome, caller: Caller) -> None:
        """The run ends without its work. With `None`, none of that had arrived."""

    @abstractmethod
    async def commit(self) -> None:
        """Commit what it has received. It raises `NotCommitted`."""
