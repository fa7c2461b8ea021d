"""Merging its base into a mission's branch, as a run's assignment. It belongs to no goal."""

from collections.abc import Sequence

from core.caller import Caller
from runs.assignments.base import Assignment


class MergeAssignment(Assignment):
    def background(self, *, edited: str | None = None) -> str:
        return ""

    def remember(
        self, *, checks: Sequence[str] | None, setup: str | None, deliverables: Sequence[str] | None, caller: Caller
    ) -> None:
        """The next merge takes its commands from the goals' runs again."""

    def require_unchanged(self) -> None:
        """It is about one commit, which cannot change."""

    def mark(self, *, done: bool, caller: Caller) -> None:
        """The branch itself shows whether it is done."""

    def is_done_by_another_run(self) -> bool:
        return False
