"""What a run is asked to do, and what it means once that is accepted."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from core.caller import Caller
from core.errors import Refusal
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

    def is_unchanged(self) -> bool:
        try:
            self.require_unchanged()
        except Refusal:
            return False
        return True

    @abstractmethod
    def mark(self, *, done: bool, caller: Caller) -> None:
        """Accept marks it as done, and Undo as not done."""

    @abstractmethod
    def is_done_by_another_run(self) -> bool:
        """Then Undo leaves it marked as done."""

    def facts(self) -> str:
        """What the operator has said that bears on it. Unlike `background`, it holds no agent's words."""
        return ""

    def goals_before(self) -> list[str]:
        """The ids of those whose work it is made from."""
        return []
