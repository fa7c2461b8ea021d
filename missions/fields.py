"""Missions and goals under the field names that the file and the API share."""

from typing import Any

from missions.dates import to_iso
from missions.document import Goal, Mission

# Fields of ours that other dashboards do not know. They are left out while empty.
OPTIONAL = frozenset({"checks", "done_at", "notes", "setup", "verdict", "workspace"})


def goal_json(goal: Goal) -> dict[str, Any]:
    return _without_empty_options(
        {
            "id": goal.id,
            "num": goal.num,
            "title": goal.title,
            "actor": goal.actor.value,
            "done_when": goal.done_when,
            "full_prompt": goal.full_prompt,
            "estimate": goal.estimate,
            "status": "done" if goal.done else "queued",
            "checks": list(goal.checks),
            "done_at": to_iso(goal.done_at),
            "notes": goal.notes,
        }
    )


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
            "setup": mission.setup,
            "verdict": mission.verdict and {**vars(mission.verdict), "at": to_iso(mission.verdict.at)},
        }
    )


def mission_json(mission: Mission) -> dict[str, Any]:
    return {**mission_fields(mission), "mini_goals": [goal_json(goal) for goal in mission.goals]}


def _without_empty_options(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value or name not in OPTIONAL}
