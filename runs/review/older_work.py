"""Whether the goals before a run have other work now than the run was made from. These functions use the database.

To run its checks again would not do: a package that was built from the old source may pass them all.
"""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Q

from core.names import some_of
from runs import machine
from runs.machine import State
from runs.models import Run

_COLUMNS = ("goal_id", "title", "agent", "state", "workspace", "branch", "stacking", "feedback")


@dataclass(frozen=True)
class ChangedGoal:
    title: str
    # None of its work is there any more.
    is_undone: bool
    # What the operator has told its agent.
    corrections: list[str]


class WorkOfGoals:
    """The accepted and the open runs of one mission, read once."""

    def __init__(self, mission_id: str) -> None:
        counting = Q(state=State.ACCEPTED) | Q(state__in=machine.OPEN)
        self._mission_id = mission_id
        self._runs = list(Run.objects.filter(counting, mission_id=mission_id).only(*_COLUMNS).order_by("created_at"))

    def newest_of(self, goal_id: str) -> Run | None:
        return next((run for run in reversed(self._runs) if run.goal_id == goal_id), None)

    def versions_held_by(self, run: Run, goal_ids: Collection[str]) -> dict[str, list[str]]:
        """Its `made_from`, if its base is taken now."""
        versions = {goal_id: [_version_held(run, one) for one in self._under(run, goal_id)] for goal_id in goal_ids}
        return {goal_id: found for goal_id, found in versions.items() if found}

    def changed_under(self, run: Run) -> list[ChangedGoal]:
        then = run.stacking.made_from
        now = {goal_id: [one.stacking.version for one in self._under(run, goal_id)] for goal_id in then}
        return [self._changed(run, goal_id) for goal_id in then if now[goal_id] != then[goal_id]]

    def _under(self, run: Run, goal_id: str) -> list[Run]:
        return [
            other
            for other in self._runs
            if (other.goal_id, other.workspace, other.branch) == (goal_id, run.workspace, run.branch)
            and other.stacking.version
            and (other.state == State.ACCEPTED or run.builds_on(other))
        ]

    def _changed(self, run: Run, goal_id: str) -> ChangedGoal:
        if current := self._under(run, goal_id):
            return ChangedGoal(current[-1].title, False, current[-1].feedback.corrections)
        title = Run.objects.filter(mission_id=self._mission_id, goal_id=goal_id).values_list("title", flat=True)
        return ChangedGoal(title.first() or "an earlier goal", True, [])


def _version_held(run: Run, below: Run) -> str:
    """A foundation may have changed since it was chosen, and goes into the copy as it was then."""
    digests = (one["digest"] for one in run.stacking.builds_on if one["run"] == str(below.id))
    return next((digest for digest in digests if digest != below.stacking.work_digest), below.stacking.version)


def changed_under(run: Run) -> list[ChangedGoal]:
    return WorkOfGoals(run.mission_id).changed_under(run) if run.stacking.made_from else []


def older_work_in_words(changed: list[ChangedGoal]) -> str:
    """Empty if nothing has changed."""
    titles = some_of([f'"{goal.title[:100]}"' for goal in changed])
    how = "been undone" if all(goal.is_undone for goal in changed) else "changed"
    return f"It was made from the work of {titles}, which has {how} since." if changed else ""


def older_work_warning(run: Run) -> str:
    """An accepted run has none once its goal has been done again."""
    later = Run.objects.filter(mission_id=run.mission_id, goal_id=run.goal_id, created_at__gt=run.created_at)
    if not (run.stacking.made_from and (run.is_in_hand or run.state == State.ACCEPTED)):
        return ""
    return "" if later.filter(state=State.ACCEPTED).exists() else older_work_in_words(changed_under(run))
