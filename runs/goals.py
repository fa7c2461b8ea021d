"""Whether a run is still about the goal that it began on."""

import hashlib
import json

from missions.document import Goal
from runs.models import Run


def version_of(goal: Goal) -> str:
    return hashlib.sha256(json.dumps([goal.title, goal.done_when, goal.full_prompt]).encode()).hexdigest()[:16]


def has_changed(goal: Goal, *, since: Run) -> bool:
    """A run from an earlier release has no version, so only the goal's actor can tell."""
    return goal.is_human or since.goal_version not in ("", version_of(goal))
