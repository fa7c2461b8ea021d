"""Carries a plan between the editor's form and the one validator. It holds no rules of its own.

Goal fields repeat under one name in page order, so the page can add and move goals without renumbering.
"""

import re
from collections.abc import Mapping
from itertools import zip_longest
from typing import Any, TypeVar

from django.http import QueryDict

from missions.document import Actor
from missions.plans.limits import RUBRIC

T = TypeVar("T")

GOAL_FIELDS = ("id", "title", "actor", "done_when", "estimate", "full_prompt", "checks")


def blank_plan() -> dict[str, Any]:
    goals = [{"actor": actor} for actor in (Actor.AGENT, Actor.HUMAN) * 2]
    return {"deadline_days": RUBRIC.default_days, "mini_goals": goals}


def plan_from_form(form: QueryDict) -> dict[str, Any]:
    rows = zip_longest(*(form.getlist(f"goal_{name}") for name in GOAL_FIELDS), fillvalue="")
    goals = [dict(zip(GOAL_FIELDS, row, strict=True)) for row in rows]
    return {
        "title": form.get("title"),
        "binary_outcome": form.get("binary_outcome"),
        "deadline": form.get("deadline"),
        "deadline_days": form.get("deadline_days") or None,
        **({"setup": form["setup"]} if "setup" in form else {}),
        "mini_goals": [{**goal, "checks": _checks(goal["checks"])} for goal in goals],
    }


def editor_context(plan: Mapping[str, Any], errors: Mapping[str, str]) -> dict[str, Any]:
    rows = [
        {"goal": goal, "checks": checks_text(goal.get("checks", [])), "errors": under_goal(errors, index)}
        for index, goal in enumerate(plan["mini_goals"])
    ]
    return {"plan": plan, "errors": errors, "rows": rows}


def under_goal(by_path: Mapping[str, T], index: int) -> dict[str, T]:
    """What is said about one goal's fields, by field name."""
    prefix = f"mini_goals.{index}."
    return {path.split(".")[2]: said for path, said in by_path.items() if path.startswith(prefix)}


def checks_text(checks: list[str]) -> str:
    """One check to a line. The further lines of a script are indented, so that it stays one check."""
    return "\n".join(check.replace("\n", "\n\t") for check in checks)


def _checks(text: str) -> list[str]:
    checks = re.split(r"\n(?!\t)", text.replace("\r\n", "\n"))
    return [check.replace("\n\t", "\n") for check in checks if check.strip()]
