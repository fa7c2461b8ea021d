"""Carries a plan between the editor's form and the one validator.

Goal fields repeat under one name in page order, so the page can add and move goals without renumbering. Every goal
in the form has an id, by which the others name it. The browser makes up one for a new goal.
"""

import json
import re
from collections.abc import Container, Mapping
from contextlib import suppress
from itertools import zip_longest
from typing import Any, TypeVar

from django.http import QueryDict

from missions import order
from missions.document import Actor
from missions.plans.goal_keys import keys_by_title
from missions.plans.limits import RUBRIC
from missions.plans.validation import new_goal_id

T = TypeVar("T")

_TYPED = ("title", "done_when", "estimate", "full_prompt", "checks", "due", "not_before", "deliverables")
LABEL_MARK = "# "
GOAL_FIELDS = ("id", "actor", "after", "attended", *_TYPED)


def blank_plan() -> dict[str, Any]:
    goals = [{"title": "", "actor": actor} for actor in (Actor.AGENT, Actor.HUMAN) * 2]
    return {"deadline_days": RUBRIC.default_days, "mini_goals": goals}


def with_ids(plan: Mapping[str, Any], ids: list[str] | None = None) -> dict[str, Any]:
    ids = ids or keys_by_title(plan["mini_goals"])
    goals = [
        {**goal, "id": goal_id, "after": goal.get("after") and [ids[place - 1] for place in goal["after"]]}
        for goal_id, goal in zip(ids, plan["mini_goals"], strict=True)
    ]
    return {**plan, "mini_goals": goals}


def plan_from_form(form: QueryDict, *, saved_ids: Container[str] = ()) -> dict[str, Any]:
    plan: dict[str, Any] = {name: form.get(name) for name in ("title", "binary_outcome", "deadline")}
    plan["deadline_days"] = form.get("deadline_days") or None
    plan |= {name: form[name] for name in ("setup", "facts") if name in form}
    if "measure_label" in form:
        measure = {name: text for name in ("label", "target", "current") if (text := form.get(f"measure_{name}", ""))}
        plan["measure"] = {"label": "", "target": ""} | measure if measure.keys() - {"current"} else None
    return plan | {"mini_goals": _goals_in(form, saved_ids)}


def _goals_in(form: QueryDict, saved_ids: Container[str]) -> list[dict[str, Any]]:
    """A blank goal is dropped, and its links are handed on. A saved one stays, since it may have a tick or notes."""
    columns = zip_longest(*(form.getlist(f"goal_{name}") for name in GOAL_FIELDS), fillvalue="")
    rows = {(row := dict(zip(GOAL_FIELDS, values, strict=True)))["id"] or new_goal_id(): row for values in columns}
    shown = {goal_id: _after(row["after"], among=rows.keys() - {goal_id}) for goal_id, row in rows.items()}

    def stays(goal_id: str) -> bool:
        is_in_a_circle = goal_id in order.all_before(goal_id, shown)
        return goal_id in saved_ids or is_in_a_circle or any(rows[goal_id][name].strip() for name in _TYPED)

    kept = list(filter(stays, rows)) or list(rows)
    links = _links_among(kept, shown)
    return [
        row
        | {
            "id": goal_id,
            "after": links[goal_id],
            "attended": bool(row["attended"]),
            **_labelled_checks(row["checks"]),
            "deliverables": [path.strip() for path in row["deliverables"].splitlines() if path.strip()],
        }
        for goal_id, row in rows.items()
        if goal_id in kept
    ]


def _links_among(kept: list[str], shown: order.Links[str]) -> dict[str, list[str] | None]:
    links: dict[str, list[str] | None] = {}
    direct = order.resolved(shown)
    for index, goal_id in enumerate(kept):
        after = order.bridged(direct[goal_id], kept=kept, earlier=shown)
        just_follows = shown[goal_id] is None and after == kept[:index][-1:]
        links[goal_id] = None if just_follows else after
    return links


def _after(text: str, *, among: Container[str]) -> list[str] | None:
    with suppress(ValueError, TypeError):
        return [goal_id for goal_id in json.loads(text) if goal_id in among]
    return None


def editor_context(plan: Mapping[str, Any], errors: Mapping[str, str]) -> dict[str, Any]:
    rows = [
        {
            "goal": goal,
            "checks": checks_text(goal.get("checks") or [], goal.get("check_labels")),
            "after": "" if goal.get("after") is None else json.dumps(goal["after"], separators=(",", ":")),
            "errors": under_goal(errors, index),
        }
        for index, goal in enumerate(plan["mini_goals"])
    ]
    measure_problem = next((problem for path, problem in errors.items() if path.startswith("measure")), "")
    return {"plan": plan, "errors": {**errors, "measure": measure_problem}, "rows": rows}


def under_goal(by_path: Mapping[str, T], index: int) -> dict[str, T]:
    """What is said about one goal's fields, by field name."""
    prefix = f"mini_goals.{index}."
    return {path.split(".")[2]: said for path, said in by_path.items() if path.startswith(prefix)}


def checks_text(checks: list[str], labels: Mapping[str, str] | None = None) -> str:
    """One check to a line, under its label as a comment. Indenting a script's further lines keeps it whole."""
    lines = []
    for check in checks:
        lines += [f"{LABEL_MARK}{labels[check]}"] if labels and labels.get(check) else []
        lines.append(check.replace("\n", "\n\t"))
    return "\n".join(lines)


def _labelled_checks(text: str) -> dict[str, Any]:
    checks, labels, label = [], {}, ""
    for line in filter(str.strip, re.split(r"\n(?!\t)", text.replace("\r\n", "\n"))):
        if line.startswith(LABEL_MARK) and "\n" not in line:
            label = line.removeprefix(LABEL_MARK)
            continue
        checks.append(line.replace("\n\t", "\n"))
        if label:
            labels[checks[-1].strip()] = label
        label = ""
    return {"checks": checks, "check_labels": labels}
