"""Missions as the rest of the code sees them: frozen, typed and free of the file's oddities."""

from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from functools import cached_property

from core.errors import NotFound
from core.redaction import mask_keys, redact

SCHEMA_VERSION = 1
HUMAN_WORDS = frozenset({"human", "you", "me", "user", "operator"})


class Actor(StrEnum):
    AGENT = "hermes"
    HUMAN = "human"


@dataclass(frozen=True)
class Goal:
    id: str
    num: int
    title: str
    actor: Actor
    done_when: str = ""
    full_prompt: str = ""
    estimate: str = ""
    checks: tuple[str, ...] = ()
    done: bool = False
    done_at: datetime | None = None
    notes: str = ""

    @property
    def is_human(self) -> bool:
        return self.actor is Actor.HUMAN

    @property
    def masked(self) -> "Goal":
        return replace(
            self,
            title=mask_keys(self.title),
            done_when=mask_keys(self.done_when),
            full_prompt=mask_keys(self.full_prompt),
            estimate=mask_keys(self.estimate),
            checks=tuple(map(mask_keys, self.checks)),
            notes=mask_keys(self.notes),
        )


@dataclass(frozen=True)
class Verdict:
    """The operator's answer to the mission's one question."""

    achieved: bool
    note: str = ""
    at: datetime | None = None

    def __str__(self) -> str:
        return "Achieved" if self.achieved else "Not achieved"


@dataclass(frozen=True)
class Mission:
    id: str
    title: str
    outcome: str
    goals: tuple[Goal, ...]
    deadline_days: int | None = None
    deadline: datetime | None = None
    created_at: datetime | None = None
    image_path: str | None = None
    schema_version: int = SCHEMA_VERSION
    verdict: Verdict | None = None
    workspace: str = ""
    setup: str = ""

    @property
    def done_count(self) -> int:
        return sum(goal.done for goal in self.goals)

    @property
    def human_count(self) -> int:
        return sum(goal.is_human for goal in self.goals)

    @property
    def agent_count(self) -> int:
        return len(self.goals) - self.human_count

    @property
    def next_goal(self) -> Goal | None:
        return next((goal for goal in self.goals if not goal.done), None)

    @property
    def is_complete(self) -> bool:
        return bool(self.goals) and self.next_goal is None

    @property
    def has_newer_schema(self) -> bool:
        return self.schema_version > SCHEMA_VERSION

    @cached_property
    def masked(self) -> "Mission":
        return replace(
            self,
            title=mask_keys(self.title),
            outcome=mask_keys(self.outcome),
            image_path=self.image_path and mask_keys(self.image_path),
            workspace=redact(self.workspace),
            setup=mask_keys(self.setup),
            verdict=self.verdict and replace(self.verdict, note=mask_keys(self.verdict.note)),
            goals=tuple(goal.masked for goal in self.goals),
        )

    def find_goal(self, goal_id: str | None) -> Goal | None:
        return next((goal for goal in self.goals if goal.id == goal_id), None)

    def goal(self, goal_id: str) -> Goal:
        if goal := self.find_goal(goal_id):
            return goal
        raise NotFound("The mission has no goal with that id; read the mission again for its goals.")

    def with_goal(self, changed: Goal) -> "Mission":
        return replace(self, goals=tuple(changed if goal.id == changed.id else goal for goal in self.goals))


@dataclass(frozen=True, eq=False)
class Store:
    """One version of `missions.json`. `missions` is by id, in the file's order."""

    missions: dict[str, Mission]
    active_id: str | None = None
    warnings: tuple[str, ...] = ()

    @property
    def active(self) -> Mission | None:
        return None if self.active_id is None else self.missions[self.active_id]

    @cached_property
    def newest_first(self) -> list[Mission]:
        def age(mission: Mission) -> tuple[float, str]:
            return (-mission.created_at.timestamp() if mission.created_at else float("inf"), mission.id)

        return sorted(self.missions.values(), key=age)

    def mission(self, mission_id: str | None) -> Mission:
        """The mission with this id, or the active one for `None`."""
        if mission_id is None:
            if self.active is None:
                raise NotFound("There is no active mission; set one, or name a mission with missionId.")
            return self.active
        if mission_id not in self.missions:
            raise NotFound("There is no mission with that id; look for it in the archive.")
        return self.missions[mission_id]

    def with_mission(self, mission: Mission) -> "Store":
        return replace(self, missions={**self.missions, mission.id: mission})

    def without(self, mission_id: str) -> "Store":
        return replace(self, missions={key: one for key, one in self.missions.items() if key != mission_id})

    def with_active(self, mission_id: str | None) -> "Store":
        return replace(self, active_id=mission_id)
