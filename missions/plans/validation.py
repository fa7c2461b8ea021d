"""The one place where a plan is checked against the hard limits, and made into a mission."""

import re
import secrets
from collections.abc import Mapping, Sequence
from datetime import date, datetime
from typing import Any, NotRequired, TypedDict, cast

from rest_framework import serializers

from core.payloads import Flag, Payload, Text
from missions import dates
from missions.document import HUMAN_WORDS, Actor, Goal, Measure, Mission
from missions.fields import goal_fields
from missions.plans.fields import Checks, Day, Deliverables, Estimate, GoalNames, MeasurePayload
from missions.plans.limits import LIMITS, RUBRIC
from missions.plans.linking import links_of

AGENT_WORDS = frozenset({"hermes", "agent", "claude", "claudecode", "hermesagent"})
# These are left out while empty, so that a plan without them equals the same plan as an older release stored it.
_OPTIONAL = frozenset({"check_labels", "due", "not_before", "deliverables", "attended", "setup", "measure", "facts"})


class PlannedGoal(TypedDict):
    title: str
    actor: str
    done_when: str
    full_prompt: str
    estimate: str
    checks: list[str]
    check_labels: NotRequired[dict[str, str]]
    # Goals' places in the plan, from 1.
    after: NotRequired[list[int]]
    due: NotRequired[str]
    not_before: NotRequired[str]
    deliverables: NotRequired[list[str]]
    attended: NotRequired[bool]
    # Only in the revision of a saved mission.
    id: NotRequired[str]


class Plan(TypedDict):
    title: str
    binary_outcome: str
    deadline_days: int
    mini_goals: list[PlannedGoal]
    setup: NotRequired[str]
    measure: NotRequired[dict[str, Any]]
    facts: NotRequired[str]


_DAYS = f"Give a whole number of days from {LIMITS.days.low} to {LIMITS.days.high}."
GOALS_PROBLEM = f"Give a list of {LIMITS.goals.low} to {LIMITS.goals.high} goals."


class GoalPayload(Payload):
    title = Text(max_length=LIMITS.title)
    actor = Text()
    done_when = Text(max_length=LIMITS.done_when, allow_blank=True, default="")
    full_prompt = Text(max_length=LIMITS.full_prompt, allow_blank=True, default="")
    estimate = Estimate(max_length=LIMITS.estimate, allow_blank=True, default="")
    checks = Checks(default=list)
    check_labels = serializers.DictField(child=Text(max_length=LIMITS.check_label, allow_blank=True), required=False)
    after = GoalNames(required=False)
    due = Day(max_length=80, allow_blank=True, required=False)
    not_before = Day(max_length=80, allow_blank=True, required=False)
    deliverables = Deliverables(required=False)
    attended = Flag(required=False)

    def to_internal_value(self, data: Any) -> Any:
        """A check can also be written as `{command, label}`."""
        checks = data.get("checks") if isinstance(data, dict) else None
        if isinstance(checks, list) and (pairs := [one for one in checks if isinstance(one, dict)]):
            labels = {str(one.get("command")): one["label"] for one in pairs if one.get("label")}
            commands = [one.get("command") if isinstance(one, dict) else one for one in checks]
            data = data | {"checks": commands, "check_labels": labels}
        return super().to_internal_value(data)

    def validate_check_labels(self, labels: dict[str, str]) -> dict[str, str]:
        """Each command is made uniform as a check is, or it would not find its label."""
        return {
            command.replace("\r\n", "\n").strip(): " ".join(label.split())
            for command, label in labels.items()
            if label
        }

    def validate_actor(self, typed: str) -> str:
        if (word := re.sub(r"[\s_-]", "", typed.casefold())) in AGENT_WORDS:
            return Actor.AGENT.value
        if word in HUMAN_WORDS:
            return Actor.HUMAN.value
        raise serializers.ValidationError('Use "agent" or "human".')


class PlanPayload(Payload):
    title = Text(max_length=LIMITS.title)
    binary_outcome = Text(max_length=LIMITS.outcome, allow_blank=True, default="")
    deadline_days = serializers.IntegerField(
        min_value=LIMITS.days.low,
        max_value=LIMITS.days.high,
        default=RUBRIC.default_days,
        error_messages=dict.fromkeys(("invalid", "min_value", "max_value", "max_string_length"), _DAYS),
    )
    setup = Text(max_length=LIMITS.check, allow_blank=True, required=False)
    measure = MeasurePayload(required=False)
    facts = Text(max_length=LIMITS.facts, allow_blank=True, required=False)
    mini_goals = serializers.ListSerializer[Any](
        child=GoalPayload(),
        allow_empty=False,
        max_length=LIMITS.goals.high,
        error_messages=dict.fromkeys(("required", "not_a_list", "empty", "max_length"), GOALS_PROBLEM),
    )

    def to_internal_value(self, data: Any) -> Any:
        plan = super().to_internal_value(data)
        links, errors = links_of(data["mini_goals"] if "mini_goals" in plan else [])
        if errors:
            raise serializers.ValidationError({field: [problem] for field, problem in errors.items()})
        for goal, after in zip(plan.get("mini_goals", ()), links.values(), strict=True):
            goal |= {} if after is None else {"after": after}
        return plan


def plan_validate(data: object, *, keeps_ids: bool = False) -> Plan:
    plan = PlanPayload.clean(data)
    plan["mini_goals"] = goals = list(map(without_empty_options, plan["mini_goals"]))
    for goal, given in zip(goals, cast(Plan, data)["mini_goals"], strict=True):
        goal |= {"id": given.get("id") or new_goal_id()} if keeps_ids else {}
    return cast(Plan, without_empty_options(plan))


def without_empty_options(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value or name not in _OPTIONAL}


def plan_of(mission: Mission, goals: Sequence[Goal]) -> Plan:
    """These goals of a mission as a plan, with their ids. A link to any other goal is left out."""
    places = {goal.id: place for place, goal in enumerate(goals, start=1)}

    def planned(goal: Goal) -> dict[str, Any]:
        after = [places[one.id] for one in mission.prerequisites[goal.id] if one.id in places]
        is_implied = goal.after is None and after == [*range(1, places[goal.id])][-1:]
        return {"id": goal.id, **without_empty_options(goal_fields(goal)), **({} if is_implied else {"after": after})}

    start, end = mission.created_at, mission.deadline
    days = (dates.days_between(start, end) if start and end else mission.deadline_days) or 0
    frame = {
        "title": mission.title,
        "binary_outcome": mission.outcome,
        "deadline_days": days if days in LIMITS.days else RUBRIC.default_days,
        "setup": mission.setup,
        "measure": mission.measure and dict(vars(mission.measure)),
        "facts": mission.facts,
    }
    return cast(Plan, without_empty_options(frame | {"mini_goals": list(map(planned, goals))}))


def typed_for_goal(fields: Mapping[str, Any]) -> dict[str, Any]:
    """The reverse of `goal_fields`, for whichever of them are given."""
    types: dict[str, Any] = {"actor": Actor, "checks": tuple, "deliverables": tuple, "attended": bool}
    types["check_labels"] = dict
    types["due"] = types["not_before"] = lambda day: date.fromisoformat(day) if day else None
    return {name: types.get(name, str)(value) for name, value in fields.items() if name not in ("id", "after")}


def new_mission_id() -> str:
    return f"mission-{int(dates.now().timestamp() * 1000)}-{secrets.token_hex(3)}"


def new_goal_id() -> str:
    return f"g-{secrets.token_hex(6)}"


def mission_from_plan(plan: Plan, *, mission_id: str, start: datetime) -> Mission:
    ids = [goal.get("id", f"g-{mission_id}-{num}") for num, goal in enumerate(plan["mini_goals"], start=1)]
    goals = (
        Goal(
            id=ids[index],
            num=index + 1,
            after=tuple(ids[place - 1] for place in goal["after"]) if "after" in goal else None,
            **typed_for_goal(goal),
        )
        for index, goal in enumerate(plan["mini_goals"])
    )
    return Mission(
        id=mission_id,
        title=plan["title"],
        outcome=plan["binary_outcome"],
        goals=tuple(goals),
        deadline_days=plan["deadline_days"],
        deadline=dates.deadline_after(start, plan["deadline_days"]),
        created_at=start,
        setup=plan.get("setup", ""),
        measure=Measure(**plan["measure"]) if "measure" in plan else None,
        facts=plan.get("facts", ""),
    )
