"""An edit, laid over what was saved meanwhile. Every goal here has an id, and its `after` holds ids."""

from collections.abc import Mapping
from typing import Any

from missions.plans.changes import FRAME_LABELS, GOAL_LABELS, Change, differences, titled

Edit = Mapping[str, Any]


def merged(base: Edit, mine: Edit, saved: Edit) -> dict[str, Any]:
    """Whatever `mine` left as it was in `base` follows `saved`. That holds for the order of the goals too."""
    before, ours, theirs = _by_id(base), _by_id(mine), _by_id(saved)
    goals = {goal_id: goal for goal_id, goal in theirs.items() if goal_id not in before}
    for goal_id, goal in ours.items():
        old, new = before.get(goal_id), theirs.get(goal_id)
        if old and new:
            goals[goal_id] = _fields(old, goal, new, GOAL_LABELS)
        elif not old or differences(old, goal, GOAL_LABELS):
            # A goal that was removed elsewhere comes back if something was typed in it.
            goals[goal_id] = goal
    orders = (ours, theirs) if _is_reordered(before, ours) else (theirs, ours)
    in_order = _woven(*([goal_id for goal_id in side if goal_id in goals] for side in orders))
    return {**_fields(base, mine, saved, FRAME_LABELS), "mini_goals": [goals[goal_id] for goal_id in in_order]}


def effect_on(saved: Edit, edit: Edit) -> list[Change]:
    theirs, ours, found = _by_id(saved), _by_id(edit), differences(saved, edit, FRAME_LABELS)
    titles = {goal_id: goal["title"] for goal_id, goal in (theirs | ours).items()}
    for number, (goal_id, goal) in enumerate(ours.items(), start=1):
        if same := theirs.get(goal_id):
            labels = {name: f"Goal {number}: {label}" for name, label in GOAL_LABELS.items()}
            found += differences(titled(same, titles), titled(goal, titles), labels)
        else:
            found.append(Change("New goal", "", goal["title"]))
    if _is_reordered(theirs, ours):
        found.append(Change("Order", *("\n".join(titles[goal_id] for goal_id in side) for side in (theirs, ours))))
    removed = (goal for goal_id, goal in theirs.items() if goal_id not in ours)
    return found + [Change("Removed, with its tick and notes", goal["title"], "") for goal in removed]


def _fields(base: Edit, mine: Edit, saved: Edit, labels: Mapping[str, str]) -> dict[str, Any]:
    return {**mine, **{name: saved.get(name) for name in labels if not differences(base, mine, {name: name})}}


def _by_id(edit: Edit) -> dict[str, Edit]:
    return {goal["id"]: goal for goal in edit["mini_goals"]}


def _is_reordered(before: Mapping[str, Edit], after: Mapping[str, Edit]) -> bool:
    return [goal_id for goal_id in before if goal_id in after] != [goal_id for goal_id in after if goal_id in before]


def _woven(ids: list[str], others: list[str]) -> list[str]:
    """`ids` in their order, with each further one of `others` after the goal that it follows there."""
    woven = list(ids)
    for index, goal_id in enumerate(others):
        if goal_id not in woven:
            woven.insert(woven.index(others[index - 1]) + 1 if index else 0, goal_id)
    return woven
