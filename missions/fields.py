"""Missions and goals under the field names that the file and the API share."""

from typing import Any

from missions.dates import to_iso
from missions.document import Goal, Mission, Verdict

# Fields of ours that other dashboards do not know. They are left out while empty.
_OPTIONAL_ON_GOALS = ("checks", "check_labels", "done_at", "notes", "due", "not_before", "deliverables", "attended")
_OPTIONAL_ON_MISSIONS = ("workspace", "branch", "setup", "app", "verdict", "measure", "facts", "in_progress")
OPTIONAL = frozenset({*_OPTIONAL_ON_GOALS, *_OPTIONAL_ON_MISSIONS})


def goal_fields(goal: Goal) -> dict[str, Any]:
    """What a plan or an edit can say about a goal, but for its place in the order."""
    return {
        "title": goal.title,
        "actor": goal.actor.value,
        "done_when": goal.done_when,
        "full_prompt": goal.full_prompt,
        "estimate": goal.estimate,
        "checks": list(goal.checks),
        "check_labels": {command: label for command, label in goal.labelled_checks if label},
        "due": goal.due.isoformat() if goal.due else "",
        "not_before": goal.not_before.isoformat() if goal.not_before else "",
        "deliverables": list(goal.deliverables),
        "attended": goal.attended,
    }


def goal_json(goal: Goal) -> dict[str, Any]:
    progress = {"status": "done" if goal.done else "queued", "done_at": to_iso(goal.done_at), "notes": goal.notes}
    return _without_empty_options({"id": goal.id, "num": goal.num, **goal_fields(goal), **progress, **after_of(goal)})


def after_of(goal: Goal) -> dict[str, list[str]]:
    """An empty list is not the same as none here: it frees the goal from the one before it."""
    return {} if goal.after is None else {"after": list(goal.after)}


def mission_fields(mission: Mission) -> dict[str, Any]:
    """All but the goals."""
    return _without_empty_options(
        {
            "id": mission.id,
            "schema_version": mission.schema_version,
            "title": mission.title,
            "binary_outcome": mission.outcome,
            "deadline_days": mission.deadline_days,
            "deadline_iso": to_iso(mission.deadline),
            "created_at": to_iso(mission.created_at),
            "image_path": mission.image_path,
            "workspace": mission.workspace,
            "branch": mission.branch,
            "setup": mission.setup,
            "app": mission.app,
            "verdict": mission.verdict and _verdict_json(mission.verdict),
            "measure": mission.measure and dict(vars(mission.measure)),
            "facts": mission.facts,
            "in_progress": mission.in_progress,
        }
    )


def mission_json(mission: Mission) -> dict[str, Any]:
    return {**mission_fields(mission), "mini_goals": [goal_json(goal) for goal in mission.goals]}


def goal_answer(mission: Mission, goal: Goal) -> dict[str, Any]:
    """As the file holds it, and with what follows from the other goals."""
    return goal_json(goal) | {"ready": mission.is_ready(goal)}


def mission_answer(mission: Mission) -> dict[str, Any]:
    return {**mission_fields(mission), "mini_goals": [goal_answer(mission, goal) for goal in mission.goals]}


def _verdict_json(verdict: Verdict) -> dict[str, Any]:
    early = {"deadline_iso": to_iso(verdict.deadline)} if verdict.deadline else {}
    return {"achieved": verdict.achieved, "note": verdict.note, "at": to_iso(verdict.at), **early}


def _without_empty_options(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value or name not in OPTIONAL}
