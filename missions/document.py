"""Missions as the rest of the code sees them: frozen, typed and free of the file's oddities."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from enum import StrEnum
from functools import cached_property

from django.utils import timezone

from core.errors import NotFound
from core.redaction import mask_keys, redact
from missions import order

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
    # The ids of the goals that must be done first. `None` stands for the goal before it.
    after: tuple[str, ...] | None = None
    due: date | None = None
    not_before: date | None = None
    deliverables: tuple[str, ...] = ()
    attended: bool = False
    # What a check shows, in plain words, by its command.
    check_labels: Mapping[str, str] = field(default_factory=dict, hash=False)

    @property
    def labelled_checks(self) -> list[tuple[str, str]]:
        """Each command with its label, which may be empty."""
        return [(command, self.check_labels.get(command, "")) for command in self.checks]

    @property
    def has_labels_for_all_checks(self) -> bool:
        return bool(self.checks) and all(label for _, label in self.labelled_checks)

    @property
    def is_human(self) -> bool:
        return self.actor is Actor.HUMAN

    @property
    def waits_until(self) -> date | None:
        """Its `not_before`, for as long as that holds it back."""
        is_too_early = self.not_before and not self.done and timezone.localdate() < self.not_before
        return self.not_before if is_too_early else None

    @property
    def masked(self) -> "Goal":
        return replace(
            self,
            title=mask_keys(self.title),
            done_when=mask_keys(self.done_when),
            full_prompt=mask_keys(self.full_prompt),
            estimate=mask_keys(self.estimate),
            checks=tuple(map(mask_keys, self.checks)),
            check_labels={mask_keys(command): mask_keys(label) for command, label in self.check_labels.items()},
            notes=mask_keys(self.notes),
            deliverables=tuple(map(mask_keys, self.deliverables)),
        )


@dataclass(frozen=True)
class Measure:
    """The number in a mission's outcome, such as 4 of 12 seats."""

    label: str
    target: float
    current: float = 0

    def __str__(self) -> str:
        return f"{self.current:,.15g} of {self.target:,.15g} {self.label}".strip()


@dataclass(frozen=True)
class Verdict:
    """The operator's answer to the mission's one question."""

    achieved: bool
    note: str = ""
    at: datetime | None = None
    # For a verdict that was given early, the deadline as it then stood.
    deadline: datetime | None = None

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
    # The git branch that the operator last chose for its work. Only the one in a request is acted on.
    branch: str = ""
    setup: str = ""
    # The command that starts its app. It is only ever proposed.
    app: str = ""
    measure: Measure | None = None
    facts: str = ""
    # It goes on beside the active mission. `Store.is_in_progress` covers both.
    in_progress: bool = False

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
    def links(self) -> order.Links[str]:
        return {goal.id: goal.after for goal in self.goals}

    @cached_property
    def prerequisites(self) -> dict[str, list[Goal]]:
        """By a goal's id, the goals that it comes after."""
        by_id = {goal.id: goal for goal in self.goals}
        return {goal_id: [by_id[one] for one in after] for goal_id, after in order.resolved(self.links).items()}

    def waits_for(self, goal: Goal) -> list[Goal]:
        return [] if goal.done else [other for other in self.prerequisites[goal.id] if not other.done]

    def is_ready(self, goal: Goal) -> bool:
        return not (goal.done or goal.waits_until or self.waits_for(goal))

    def all_before(self, goal: Goal) -> list[Goal]:
        ids = order.all_before(goal.id, self.links)
        return [other for other in self.goals if other.id in ids]

    @property
    def next_goal(self) -> Goal | None:
        return next(filter(self.is_ready, self.goals), None)

    @property
    def next_to_start(self) -> Goal | None:
        """Of the goals that wait for nothing but their dates, the one whose date comes first."""
        waiting = (goal for goal in self.goals if goal.waits_until and not self.waits_for(goal))
        return min(waiting, key=lambda goal: goal.not_before or date.max, default=None)

    @property
    def is_complete(self) -> bool:
        return bool(self.goals) and all(goal.done for goal in self.goals)

    @property
    def finished_at(self) -> datetime | None:
        ticks = [goal.done_at for goal in self.goals if goal.done_at]
        return max(ticks) if self.is_complete and len(ticks) == len(self.goals) else None

    @property
    def is_settled(self) -> bool:
        """It has a verdict, and its deadline has not been moved on since."""
        if self.verdict is None or self.is_complete:
            return self.verdict is not None
        judged_up_to = self.verdict.deadline or self.verdict.at
        return not (self.deadline and judged_up_to and self.deadline > judged_up_to)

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
            branch=mask_keys(self.branch),
            setup=mask_keys(self.setup),
            app=mask_keys(self.app),
            measure=self.measure and replace(self.measure, label=mask_keys(self.measure.label)),
            facts="",
            verdict=self.verdict and replace(self.verdict, note=mask_keys(self.verdict.note)),
            goals=tuple(goal.masked for goal in self.goals),
        )

    @cached_property
    def public(self) -> "Mission":
        """For a caller with no token: without the operator's notes, and whatever names their folder or a command."""
        masked = self.masked
        return replace(
            masked,
            workspace="",
            branch="",
            setup="",
            app="",
            verdict=masked.verdict and replace(masked.verdict, note=""),
            goals=tuple(replace(goal, notes="", checks=(), check_labels={}) for goal in masked.goals),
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

    @cached_property
    def in_progress(self) -> list[Mission]:
        """The active mission, and then those that go on beside it, the newest first."""
        beside = [one for one in self.newest_first if one.in_progress and one.id != self.active_id]
        return [self.active, *beside] if self.active else beside

    def is_in_progress(self, mission: Mission) -> bool:
        return mission.in_progress or mission.id == self.active_id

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

    def with_new_active(self, mission_id: str, *, keep: bool) -> "Store":
        """With `keep`, the mission that was active goes on beside it."""
        store = self._with_in_progress(self.active, keep) if self.active else self
        return store._with_in_progress(self.missions[mission_id], False).with_active(mission_id)

    def with_archived(self, mission: Mission) -> "Store":
        """If that leaves none active, the newest mission in progress takes over."""
        store = self._with_in_progress(mission, False)
        if mission.id == self.active_id:
            store = store.with_active(None)
        if store.active is None and store.in_progress:
            return store.with_new_active(store.in_progress[0].id, keep=False)
        return store

    def _with_in_progress(self, mission: Mission, flag: bool) -> "Store":
        return self if mission.in_progress == flag else self.with_mission(replace(mission, in_progress=flag))
