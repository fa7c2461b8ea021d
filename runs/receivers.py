from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from core.errors import Busy
from missions.document import Goal, Mission
from missions.signals import goals_leaving
from runs.selectors import open_runs


@receiver(goals_leaving)
def keep_goals_that_have_a_run(*, mission: Mission, goals: Sequence[Goal], **kwargs: Any) -> None:
    if run := open_runs().filter(mission_id=mission.id, goal_id__in=[goal.id for goal in goals]).first():
        raise Busy(f'"{run.title[:100]}" has a run, so it cannot be removed; accept or stop the run first.')
