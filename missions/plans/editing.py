"""Applies an edit to a saved mission. Only what changes is validated, since an old mission may pass today's limits."""

import hashlib
import secrets
from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from typing import Any

from django.utils import timezone

from core.errors import InvalidPayload
from core.payloads import Text
from missions import dates
from missions.document import Actor, Goal, Mission
from missions.plans.limits import LIMITS
from missions.plans.validation import GOALS_PROBLEM, GoalPayload, PlanPayload, planned_goal

Errors = dict[str, str]


class _FramePayload(PlanPayload):
    deadline = Text(max_length=80)


def editable(mission: Mission) -> dict[str, Any]:
    """All that an edit can change."""
    return {
        "title": mission.title,
        "binary_outcome": mission.outcome,
        "deadline": timezone.localdate(mission.deadline).isoformat() if mission.deadline else "",
        "mini_goals": [{"id": goal.id, **planned_goal(goal)} for goal in mission.goals],
        **({"setup": mission.setup} if mission.setup else {}),
    }


def version_of(mission: Mission) -> str:
    """A digest of what can be edited, then one of each goal's tick and notes."""
    return ".".join([_digest(editable(mission), 16), *(_digest((goal.done, goal.notes), 6) for goal in mission.goals)])


def is_based_on(mission: Mission, version: str, edit: Mapping[str, Any]) -> bool:
    """A newer tick or note gets in an edit's way only if the edit would remove it."""
    (now, *marks_now), (then, *marks_then) = version_of(mission).split("."), version.split(".")
    if now != then or len(marks_now) != len(marks_then):
        return False
    if not isinstance(listed := edit.get("mini_goals"), list):
        return True
    kept = [item.get("id") for item in listed if isinstance(item, dict)]
    marks = zip(mission.goals, marks_now, marks_then, strict=True)
    return all(goal.id in kept or mark == earlier for goal, mark, earlier in marks)


def _digest(value: object, length: int) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:length]


def mission_edited(mission: Mission, edit: Mapping[str, Any]) -> Mission:
    """A field that `edit` leaves out stays. A goal with no id is new, and one that is not listed is removed."""
    errors: Errors = {}
    current = {**editable(mission), "deadline_days": mission.deadline_days, "setup": mission.setup}
    del current["mini_goals"]
    frame, problems = _FramePayload.check(_changes(edit, current), partial=True)
    errors |= problems
    edited = replace(
        _with_deadline(mission, frame, errors),
        title=frame.get("title", mission.title),
        outcome=frame.get("binary_outcome", mission.outcome),
        setup=frame.get("setup", mission.setup),
        goals=mission.goals if edit.get("mini_goals") is None else _goals(mission, edit["mini_goals"], errors),
    )
    if errors:
        raise InvalidPayload.for_fields(errors)
    return edited


def _changes(given: Mapping[str, Any], current: Mapping[str, Any]) -> dict[str, Any]:
    def as_stored(value: Any) -> Any:
        return value.replace("\r\n", "\n").strip() if isinstance(value, str) else value

    return {name: given[name] for name in current if name in given and as_stored(given[name]) != current[name]}


def _with_deadline(mission: Mission, frame: Mapping[str, Any], errors: Errors) -> Mission:
    start = mission.created_at or dates.now()
    if "deadline" in frame:
        moment = dates.parse(frame["deadline"])
        if not moment or not _is_in_reach(timezone.localdate(moment), timezone.localdate(start)):
            errors["deadline"] = f"Give a date as YYYY-MM-DD, after the start and within {LIMITS.days.high} days."
            return mission
        days = dates.days_between(start, moment)
    elif (days := frame.get("deadline_days", 0)) == 0:
        return mission
    # With no known start, the days that were planned cannot be worked out again.
    planned = days if mission.created_at or "deadline" not in frame else mission.deadline_days
    return replace(mission, deadline=dates.deadline_after(start, days), deadline_days=planned)


def _is_in_reach(day: date, start: date) -> bool:
    return day > start and (day - timezone.localdate()).days <= LIMITS.days.high


def _goals(mission: Mission, listed: object, errors: Errors) -> tuple[Goal, ...]:
    if not isinstance(listed, list) or not 0 < len(listed) <= max(LIMITS.goals.high, len(mission.goals)):
        errors["mini_goals"] = GOALS_PROBLEM
        return ()
    unused, goals = {goal.id: goal for goal in mission.goals}, []
    for index, item in enumerate(listed):
        path, goal_id = f"mini_goals.{index}", item.get("id") if isinstance(item, dict) else None
        if not goal_id:
            goal = Goal(f"g-{mission.id}-{secrets.token_hex(3)}", 0, "", Actor.AGENT)
            fields, problems = GoalPayload.check(item)
        elif str(goal_id) in unused:
            goal = unused.pop(str(goal_id))
            fields, problems = GoalPayload.check(_changes(item, planned_goal(goal)), partial=True)
        else:
            errors[f"{path}.id"] = "Give the id of one of this mission's goals, once; or none, for a new goal."
            continue
        errors |= {f"{path}.{name}".removesuffix(".body"): problem for name, problem in problems.items()}
        typed = {"actor": Actor(fields.get("actor", goal.actor)), "checks": tuple(fields.get("checks", goal.checks))}
        goals.append(replace(goal, **(fields | typed)))
    if [goal.id for goal in goals] == [goal.id for goal in mission.goals]:
        return tuple(goals)
    return tuple(replace(goal, num=num) for num, goal in enumerate(goals, start=1))
