"""What a run is asked to do, and what it means once that is accepted."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from core.caller import Caller
from runs.models import Run


class Assignment(ABC):
    """Its methods block."""

    def __init__(self, run: Run) -> None:
        self.run = run

    @abstractmethod
    def background(self, *, edited: str | None = None) -> str:
        """What the agent is told beside its prompt. `edited` is the operator's own wording of that."""

    @abstractmethod
    def remember(
        self, *, checks: Sequence[str] | None, setup: str | None, deliverables: Sequence[str] | None, caller: Caller
    ) -> None:
        """Keep the run's folder, and whichever of these is given, for its next run to start from."""

    @abstractmethod
    def require_unchanged(self) -> None:
        """Refuse if it is gone, or no longer asks what it did when the run began."""

    @abstractmethod
    def mark(self, *, done: bool, caller: Caller) -> None:
        """Accept marks it as done, and Undo as not done."""

    @abstractmethod
    def is_done_by_a_later_run(self) -> bool: ...
