"""Applies an edit to a saved mission. Only what changes is validated, since an old mission may pass today's limits."""

import hashlib
from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from typing import Any

from django.utils import timezone

from core.errors import InvalidPayload
from core.payloads import Text
from missions import dates, order
from missions.document import Actor, Goal, Measure, Mission
from missions.fields import after_of, goal_fields
from missions.plans import validation
from missions.plans.fields import MeasurePayload
from missions.plans.limits import LIMITS
from missions.plans.linking import Errors, links_of, name_of

# In an edit, null empties these, where any other field that is null stays as it was.
_EMPTY = {
    "check_labels": {},
    "due": "",
    "not_before": "",
    "deliverables": [],
    "attended": False,
    "facts": "",
    "setup": "",
}


class _FramePayload(validation.PlanPayload):
    deadline = Text(max_length=80)


def editable(mission: Mission) -> dict[str, Any]:
    """All that an edit can change. The measure's current number is left out, since it moves on while someone edits."""
    measure = mission.measure and {"label": mission.measure.label, "target": mission.measure.target}
    return validation.without_empty_options(
        {
            "title": mission.title,
            "binary_outcome": mission.outcome,
            "deadline": timezone.localdate(mission.deadline).isoformat() if mission.deadline else "",
            "mini_goals": list(map(_editable_goal, mission.goals)),
            "setup": mission.setup,
            "measure": measure,
            "facts": mission.facts,
        }
    )


def _editable_goal(goal: Goal) -> dict[str, Any]:
    return {"id": goal.id, **validation.without_empty_options(goal_fields(goal)), **after_of(goal)}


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


def mission_edited(mission: Mission, edit: Mapping[str, Any], *, takes_new_ids: bool = False) -> Mission:
    """A field that `edit` leaves out stays. A goal with no id is new, and one that is not listed is removed.

    With `takes_new_ids`, a goal whose id the mission lacks is new too, and keeps that id.
    """
    current = {"setup": "", "facts": "", **editable(mission), "deadline_days": mission.deadline_days}
    own_rules = ("mini_goals", "measure")
    changes = _changes(edit, {name: value for name, value in current.items() if name not in own_rules})
    _, errors = _FramePayload.check(changes, partial=True)
    # The sound fields go on, so that a bad deadline is reported together with a bad title.
    frame, _ = _FramePayload.check({name: changes[name] for name in changes.keys() - errors.keys()}, partial=True)
    listed = edit.get("mini_goals")
    edited = replace(
        _with_deadline(mission, frame, errors),
        title=frame.get("title", mission.title),
        outcome=frame.get("binary_outcome", mission.outcome),
        setup=frame.get("setup", mission.setup),
        facts=frame.get("facts", mission.facts),
        measure=_measure(mission.measure, edit["measure"], errors) if "measure" in edit else mission.measure,
        goals=mission.goals if listed is None else _goals(mission, listed, errors, takes_new_ids=takes_new_ids),
    )
    if errors:
        raise InvalidPayload.for_fields(errors)
    return edited


def _changes(given: Mapping[str, Any], current: Mapping[str, Any]) -> dict[str, Any]:
    def as_stored(name: str) -> Any:
        value = _EMPTY.get(name) if given[name] is None else given[name]
        return value.replace("\r\n", "\n").strip() if isinstance(value, str) else value

    return {name: as_stored(name) for name in current if name in given and as_stored(name) != current[name]}


def _measure(measure: Measure | None, given: object, errors: Errors) -> Measure | None:
    if given is None:
        return None
    fields, problems = MeasurePayload.check(vars(measure) | given if measure and isinstance(given, dict) else given)
    errors |= _under("measure", problems)
    return Measure(**fields) if fields else measure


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


def _goals(mission: Mission, listed: object, errors: Errors, *, takes_new_ids: bool) -> tuple[Goal, ...]:
    if not isinstance(listed, list) or not 0 < len(listed) <= max(LIMITS.goals.high, len(mission.goals)):
        errors["mini_goals"] = validation.GOALS_PROBLEM
        return ()
    goals: list[Goal] = []
    afters: list[list[Any] | None] = []
    unsaid: set[str] = set()
    for index, item in enumerate(listed):
        path, goal_id = f"mini_goals.{index}", str(item.get("id") or "") if isinstance(item, dict) else ""
        known = mission.find_goal(goal_id)
        if any(goal.id == goal_id for goal in goals) or (goal_id and not known and not takes_new_ids):
            errors[f"{path}.id"] = "Give the id of one of this mission's goals, once; or none, for a new goal."
            continue
        goal = known or Goal(goal_id or validation.new_goal_id(), 0, "", Actor.AGENT)
        if known:
            changes = _changes(item, goal_fields(goal))
            changes["after"] = item.get("after", after_of(goal).get("after"))
        fields, problems = validation.GoalPayload.check(changes if known else item, partial=bool(known))
        errors |= _under(path, problems)
        goals.append(replace(goal, **validation.typed_for_goal(fields)))
        afters.append(fields.get("after"))
        if not problems and "after" not in item:
            unsaid.add(goal.id)
    goals = goals if errors else _linked(goals, afters, unsaid, mission, errors)
    if [goal.id for goal in goals] == [goal.id for goal in mission.goals]:
        return tuple(goals)
    return tuple(replace(goal, num=num) for num, goal in enumerate(goals, start=1))


def _linked(
    goals: list[Goal], afters: list[list[Any] | None], unsaid: set[str], before: Mission, errors: Errors
) -> list[Goal]:
    """No link is left broken by a goal that has moved or gone. Only those that the edit leaves `unsaid` are mended."""
    ids = [goal.id for goal in goals]
    earlier: order.Links[Any] = before.links
    displaced = set()
    for index, goal_id in enumerate(ids):
        if afters[index] is not None or goal_id not in unsaid:
            continue
        followed = before.prerequisites.get(goal_id, ())
        # It followed a removed goal that had links of its own, so it takes those over.
        afters[index] = [one.id for one in followed if one.id not in ids and one.after is not None] or None
        if [one.id for one in followed] != ids[:index][-1:]:
            displaced.add(index + 1)
    named = [
        {"id": goal_id, "after": after and order.bridged(map(name_of, after), kept=ids, earlier=earlier)}
        for goal_id, after in zip(ids, afters, strict=True)
    ]
    links, problems = links_of(named, displaced=displaced)
    errors |= problems
    return [
        replace(goal, after=None if after is None else tuple(ids[place - 1] for place in after))
        for goal, after in zip(goals, links.values(), strict=True)
    ]


def _under(path: str, problems: Errors) -> Errors:
    return {f"{path}.{name}".removesuffix(".body"): problem for name, problem in problems.items()}
