"""The one place where a plan is checked against the hard limits, and made into a mission."""

import secrets
from datetime import datetime
from typing import Any, NotRequired, TypedDict, cast

from rest_framework import serializers

from core.payloads import Payload, Text
from missions import dates
from missions.document import HUMAN_WORDS, Actor, Goal, Mission
from missions.plans.limits import LIMITS, RUBRIC

AGENT_WORDS = frozenset({"hermes", "agent", "claude", "claude-code"})


class PlannedGoal(TypedDict):
    title: str
    actor: str
    done_when: str
    full_prompt: str
    estimate: str
    checks: list[str]


class Plan(TypedDict):
    title: str
    binary_outcome: str
    deadline_days: int
    mini_goals: list[PlannedGoal]
    # Left out while empty, so that a plan without one equals the same plan as an older release stored it.
    setup: NotRequired[str]


_DAYS = f"Give a whole number of days from {LIMITS.days.low} to {LIMITS.days.high}."
GOALS_PROBLEM = f"Give a list of {LIMITS.goals.low} to {LIMITS.goals.high} goals."
_CHECKS = f"Give a list of at most {LIMITS.checks} shell commands."


class Checks(serializers.ListField):
    child = Text(max_length=LIMITS.check)

    def to_internal_value(self, data: object) -> list[str]:
        # Counted first, so that a huge list is refused without being checked item by item.
        if not isinstance(data, list) or len(data) > LIMITS.checks:
            raise serializers.ValidationError(_CHECKS)
        return super().to_internal_value(data)


class GoalPayload(Payload):
    title = Text(max_length=LIMITS.title)
    actor = Text()
    done_when = Text(max_length=LIMITS.done_when, allow_blank=True, default="")
    full_prompt = Text(max_length=LIMITS.full_prompt, allow_blank=True, default="")
    estimate = Text(max_length=LIMITS.estimate, allow_blank=True, default="")
    checks = Checks(default=list)

    def validate_actor(self, word: str) -> str:
        if word.casefold() in AGENT_WORDS:
            return Actor.AGENT.value
        if word.casefold() in HUMAN_WORDS:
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
    mini_goals = serializers.ListSerializer[Any](
        child=GoalPayload(),
        allow_empty=False,
        max_length=LIMITS.goals.high,
        error_messages=dict.fromkeys(("required", "not_a_list", "empty", "max_length"), GOALS_PROBLEM),
    )


def plan_validate(data: object) -> Plan:
    return _without_empty_setup(cast(Plan, PlanPayload.clean(data)))


def _without_empty_setup(plan: Plan) -> Plan:
    if not plan.get("setup"):
        plan.pop("setup", None)
    return plan


def planned_goal(goal: Goal) -> PlannedGoal:
    return PlannedGoal(
        title=goal.title,
        actor=goal.actor.value,
        done_when=goal.done_when,
        full_prompt=goal.full_prompt,
        estimate=goal.estimate,
        checks=list(goal.checks),
    )


def plan_of(mission: Mission) -> Plan:
    plan = Plan(
        title=mission.title,
        binary_outcome=mission.outcome,
        deadline_days=mission.deadline_days or RUBRIC.default_days,
        mini_goals=list(map(planned_goal, mission.goals)),
        setup=mission.setup,
    )
    return _without_empty_setup(plan)


def new_mission_id() -> str:
    return f"mission-{int(dates.now().timestamp() * 1000)}-{secrets.token_hex(3)}"


def mission_from_plan(plan: Plan, *, mission_id: str, start: datetime) -> Mission:
    goals = (
        Goal(
            id=f"g-{mission_id}-{num}",
            num=num,
            title=goal["title"],
            actor=Actor(goal["actor"]),
            done_when=goal["done_when"],
            full_prompt=goal["full_prompt"],
            estimate=goal["estimate"],
            checks=tuple(goal["checks"]),
        )
        for num, goal in enumerate(plan["mini_goals"], start=1)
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
    )
