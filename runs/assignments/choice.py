"""Which kind of assignment a run has."""

from runs.assignments.base import Assignment
from runs.assignments.goal import GoalAssignment
from runs.assignments.merge import MergeAssignment
from runs.assignments.task import TaskAssignment
from runs.models import Run


def assignment_of(run: Run) -> Assignment:
    if run.task_id:
        return TaskAssignment(run)
    return MergeAssignment(run) if run.in_git.merges else GoalAssignment(run)
