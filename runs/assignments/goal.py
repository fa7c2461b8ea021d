"""Whether a run is still about the goal that it began on."""

from core.text import digest_of
from missions.document import Goal
from runs.models import Run


def version_of(goal: Goal) -> str:
    return digest_of([goal.title, goal.done_when, goal.full_prompt])


def has_changed(goal: Goal, *, since: Run) -> bool:
    """A run from an earlier release has no version, so only the goal's actor can tell."""
    return goal.is_human or since.goal_version not in ("", version_of(goal))
