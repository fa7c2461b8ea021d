"""Which kind of assignment a run has."""

from runs.assignments.base import Assignment
from runs.assignments.goal import GoalAssignment
from runs.models import Run


def assignment_of(run: Run) -> Assignment:
    return GoalAssignment(run)
