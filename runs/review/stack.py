"""A mission's runs that wait for review, in the order in which they can be accepted."""

from missions.document import Mission
from runs.machine import State
from runs.models import Run


def review_stack(mission: Mission, latest: dict[str, Run]) -> list[Run]:
    """`latest` is each goal's newest run. A goal has more before it than any goal that it comes after."""
    goals = [goal for goal in mission.goals if goal.id in latest and latest[goal.id].state == State.REVIEW]
    return [latest[goal.id] for goal in sorted(goals, key=lambda goal: len(mission.all_before(goal)))]
