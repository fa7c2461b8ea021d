"""What runs have done for a mission. The runs app is above this one, so it is asked through a signal."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from core.caller import Caller
from core.text import dollars
from missions.document import Goal, Mission
from missions.signals import work_wanted


@dataclass(frozen=True)
class Accepted:
    """The run behind a goal that is done."""

    run_id: UUID
    summary: str
    files: Sequence[str]
    # For a folder in git, what was committed and where, in words for an agent.
    in_git: str = ""


@dataclass(frozen=True)
class Spend:
    runs: int = 0
    # Not every agent reports a cost, and `usd` leaves those runs out.
    unreported: int = 0
    usd: float = 0

    def __str__(self) -> str:
        if not self.runs:
            return "No runs"
        if not self.unreported:
            return dollars(self.usd)
        known = f"At least {dollars(self.usd)}" if self.usd else "Unknown"
        return f"{known} ({self.unreported} run{'s' * (self.unreported > 1)} reported no cost)"


@dataclass(frozen=True)
class Work:
    # By the goal's id.
    accepted: Mapping[str, Accepted] = field(default_factory=dict)
    spend: Spend = Spend()

    def delivered_by(self, goal: Goal) -> Sequence[str]:
        return self.accepted[goal.id].files if goal.id in self.accepted else ()

    def files_of(self, goal: Goal) -> Sequence[str]:
        """What a finished goal left. For one that was done without a run, there is only what it was meant to leave."""
        if accepted := self.accepted.get(goal.id):
            return accepted.files
        return goal.deliverables if goal.done and not goal.is_human else ()


def work_on(mission: Mission, caller: Caller) -> Work:
    answers: Sequence[tuple[object, Any]] = work_wanted.send(Mission, mission=mission, caller=caller)
    return next((work for _, work in answers if work), Work())
