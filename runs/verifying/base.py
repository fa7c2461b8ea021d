"""A verifier looks at a run's result and says what is wrong with it. The engine decides what that leads to."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from runs.models import Run
from runs.places.base import Place
from runs.records import Record


@dataclass(frozen=True)
class Finding:
    # For the operator, as the start of a sentence.
    summary: str
    # What the agent is told, so that it can put it right.
    note: str


class Verifier(ABC):
    @abstractmethod
    async def look(self, record: Record, place: Place) -> None:
        """Note on the run what there is to see. It must leave the work as it is."""

    @abstractmethod
    def findings(self, run: Run) -> list[Finding]:
        """What was wrong at its last look."""

    @abstractmethod
    def forget(self, run: Run) -> None:
        """The work is about to change, so what it noted no longer holds."""

    def must_see_merged_work(self, run: Run) -> bool:
        """Whether Accept must wait for another look, if the folder has changed since the last."""
        return False
