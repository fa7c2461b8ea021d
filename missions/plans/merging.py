"""After a conflict: the operator's edit, laid over what was saved meanwhile."""

from collections.abc import Mapping
from typing import Any

from missions.plans.changes import GOAL_LABELS, Change, differences

FRAME_LABELS = {"title": "Title", "binary_outcome": "Outcome", "deadline": "Deadline", "setup": "Set-up command"}

Edit = Mapping[str, Any]


def merged(base: Edit, mine: Edit, saved: Edit) -> dict[str, Any]:
    """Whatever `mine` left as it was in `base` follows `saved`."""
    before, theirs = _by_id(base), _by_id(saved)
    goals: list[Edit] = []
    for goal in mine["mini_goals"]:
        old, new = before.get(goal["id"]), theirs.get(goal["id"])
        if old and new:
            goals.append(_fields(old, goal, new, GOAL_LABELS))
        elif not old or differences(old, goal, GOAL_LABELS):
            goals.append({**goal, "id": ""})
    goals += [goal for goal_id, goal in theirs.items() if goal_id not in before]
    if [goal["id"] for goal in mine["mini_goals"]] == list(before):
        order = {goal_id: position for position, goal_id in enumerate(theirs)}
        goals.sort(key=lambda goal: order.get(goal["id"], len(order)))
    return {**_fields(base, mine, saved, FRAME_LABELS), "mini_goals": goals}


def effect_on(saved: Edit, edit: Edit) -> list[Change]:
    theirs, found = _by_id(saved), differences(saved, edit, FRAME_LABELS)
    for number, goal in enumerate(edit["mini_goals"], start=1):
        if same := theirs.pop(goal["id"], None):
            found += differences(same, goal, {name: f"Goal {number}: {label}" for name, label in GOAL_LABELS.items()})
        else:
            found.append(Change("New goal", "", goal["title"]))
    return found + [Change("Removed, with its tick and notes", goal["title"], "") for goal in theirs.values()]


def _fields(base: Edit, mine: Edit, saved: Edit, labels: Mapping[str, str]) -> dict[str, Any]:
    return {**mine, **{name: saved.get(name, "") for name in labels if not differences(base, mine, {name: name})}}


def _by_id(edit: Edit) -> dict[str, Edit]:
    return {goal["id"]: goal for goal in edit["mini_goals"]}
