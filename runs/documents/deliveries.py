"""What accepted runs delivered, by mission and goal."""

from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from core.caller import Caller
from missions.document import Goal, Mission
from missions.selectors import store_for
from previews.kinds import is_document
from runs.copies.trees import EXECUTABLE, PLAIN
from runs.demo import demo_runs
from runs.documents.document import Document
from runs.machine import State
from runs.models import Run
from runs.review.result import RunResult, result_of

MOST_IN_A_GROUP = 25

# An accepted run's files never change, and each look at them starts git. For each run, this holds the version of each
# of its documents by path, and how many other files it changed.
_known: dict[UUID, tuple[dict[str, str], int]] = {}


@dataclass(frozen=True)
class Delivery:
    run: Run
    # These are `None` once they have been removed from `missions.json`.
    mission: Mission | None
    goal: Goal | None
    # The documents that a search found, if it did not find the whole delivery.
    matches: list[Document] | None = None

    @property
    def title(self) -> str:
        return self.goal.title if self.goal else self.run.title

    @cached_property
    def result(self) -> RunResult | None:
        result = result_of(self.run)
        return result if result and (self.run.id in _known or result.is_readable()) else None

    @property
    def documents(self) -> list[Document]:
        if self.matches is not None:
            return self.matches
        if not (result := self.result):
            return []
        versions, _ = self._files(result)
        return [Document(result, path, version, self.run.updated_at, self.run) for path, version in versions.items()]

    @property
    def other_changes(self) -> int:
        return self._files(self.result)[1] if self.result else 0

    def _files(self, result: RunResult) -> tuple[dict[str, str], int]:
        if self.run.id not in _known:
            changes = result.changes()
            versions = {
                one.path: one.new.blob
                for one in changes
                if one.new and one.new.mode in (PLAIN, EXECUTABLE) and is_document(one.path)
            }
            _known[self.run.id] = versions, len(changes) - len(versions)
        return _known[self.run.id]


def deliveries_by_mission(caller: Caller) -> list[list[Delivery]]:
    """The mission that last had a run accepted comes first. Each is in the order of its goals."""
    missions = store_for(caller).missions
    grouped: dict[str, list[Delivery]] = {}
    for run in _accepted(caller):
        mission = missions.get(run.mission_id)
        goal = mission.find_goal(run.goal_id) if mission else None
        grouped.setdefault(run.mission_id, []).append(Delivery(run, mission, goal))
    return [part for group in grouped.values() for part in _in_parts(sorted(group, key=_place_in_mission))]


def _in_parts(group: list[Delivery]) -> list[list[Delivery]]:
    """A task that repeats delivers without end, and a page must not have to look at all of that."""
    return [group[start : start + MOST_IN_A_GROUP] for start in range(0, len(group), MOST_IN_A_GROUP)]


def _accepted(caller: Caller) -> list[Run]:
    if caller.demo:
        return [run for run in demo_runs() if run.state == State.ACCEPTED]
    accepted = Run.objects.filter(state=State.ACCEPTED).order_by("-updated_at")
    return list(accepted.defer("instructions", "verification", "changes"))


def _place_in_mission(delivery: Delivery) -> float:
    return delivery.mission.goals.index(delivery.goal) if delivery.mission and delivery.goal else float("inf")
