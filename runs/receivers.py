from collections.abc import Sequence
from typing import Any

from asgiref.sync import async_to_sync
from django.db.models.signals import post_delete
from django.dispatch import receiver

from chat.models import Rule
from core.background import to_the_end
from core.caller import SERVER, Caller
from core.errors import Busy
from missions.document import Goal, Mission
from missions.models import Activity
from missions.services.activity import activity_record
from missions.signals import goals_leaving, runs_unwanted, work_wanted
from missions.work import Work
from runs.actions.deleting import run_delete
from runs.assignments.mission_work import demo_work_of, work_of
from runs.machine import OPEN, State
from runs.models import AcceptedCheck, Run, Task
from runs.review.accepted_checks import acceptance_note
from runs.selectors import open_runs
from runs.signals import run_moved
from runs.tasks.selectors import rule_scope_of


@receiver(goals_leaving)
def keep_goals_that_have_a_run(*, mission: Mission, goals: Sequence[Goal], **kwargs: Any) -> None:
    if run := open_runs().filter(mission_id=mission.id, goal_id__in=[goal.id for goal in goals]).first():
        raise Busy(f'"{run.title[:100]}" has a run, so it cannot be removed; accept or stop the run first.')


@receiver(work_wanted)
def tell_of_the_work(*, mission: Mission, caller: Caller, **kwargs: Any) -> Work | None:
    if caller.demo:
        return demo_work_of(mission)
    return work_of(mission) if caller.sees_private else None


@receiver(runs_unwanted)
def delete_runs(*, mission_id: str, caller: Caller, **kwargs: Any) -> None:
    ended = Run.objects.filter(mission_id=mission_id).exclude(state__in=OPEN)
    for run_id in ended.values_list("id", flat=True):
        async_to_sync(to_the_end)(run_delete(run_id=run_id, caller=caller))
    AcceptedCheck.objects.filter(mission_id=mission_id).delete()


@receiver(run_moved)
def log_what_the_server_did(*, run: Run, caller: Caller, **kwargs: Any) -> None:
    """The operator's actions are logged by the services that carry them out."""
    if caller == SERVER and not run.is_live:
        summary = f'The run of "{run}" is now {run.get_state_display().lower()}. {run.reason}'.strip()
        activity_record(action=Activity.Action.RUN, summary=summary, caller=SERVER, mission_id=run.mission_id)


@receiver(run_moved)
def note_the_checks_of_accepted_work(*, run: Run, **kwargs: Any) -> None:
    if run.state == State.ACCEPTED:
        acceptance_note(run)


@receiver(post_delete, sender=Task)
def forget_what_a_task_was_allowed(*, instance: Task, **kwargs: Any) -> None:
    Rule.objects.filter(scope=rule_scope_of(instance)).delete()
