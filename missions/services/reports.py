from django.utils import timezone

from core.caller import Caller
from core.redaction import plain
from core.signals import announce
from missions.models import Activity, Report
from missions.services.activity import activity_record
from missions.signals import goal_reported
from missions.store import file_repository


def report_create(*, mission_id: str | None, goal_id: str, note: str, caller: Caller) -> None:
    """Tell the operator that a goal is ready for review. It never ticks, and replaces an earlier report."""
    mission = file_repository().read().mission(mission_id)
    goal = mission.goal(goal_id)
    fields = {"note": plain(note), "at": timezone.now()}
    Report.objects.update_or_create(fields, mission_id=mission.id, goal_id=goal.id)
    announce(goal_reported, Report, mission=mission, goal=goal, note=fields["note"])
    summary = f'Reported goal {goal.num}, "{goal.title}", as ready for review'
    activity_record(action=Activity.Action.REPORT, summary=summary, caller=caller, mission_id=mission.id)


def report_dismiss(*, mission_id: str | None, goal_id: str, caller: Caller) -> None:
    mission = file_repository().read().mission(mission_id)
    if Report.objects.filter(mission_id=mission.id, goal_id=goal_id).delete()[0]:
        summary = f'Dismissed a report in "{mission.title}"'
        activity_record(action=Activity.Action.REPORT, summary=summary, caller=caller, mission_id=mission.id)
