"""A mission's runs that wait for review, in the order in which they can be accepted."""

from missions.document import Mission
from runs.machine import State
from runs.models import Run
from runs.review.foundations import unready_foundations


def review_stack(mission: Mission, latest: dict[str, Run]) -> list[Run]:
    """`latest` is each goal's newest run. A goal has more before it than any goal that it comes after."""
    ready = {key for key, run in latest.items() if run.state == State.REVIEW}
    ready -= {key for key in ready if unready_foundations(latest[key], latest.values())}
    goals = [goal for goal in mission.goals if goal.id in ready]
    return [latest[goal.id] for goal in sorted(goals, key=lambda goal: len(mission.all_before(goal)))]
