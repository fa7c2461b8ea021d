import logging
from contextlib import suppress
from typing import Any

from django.db import DatabaseError
from django.dispatch import receiver

from chat.signals import folder_wanted
from core import live
from core.caller import SERVER, Caller
from core.errors import Refusal
from missions.document import Goal, Mission
from missions.models import Activity, Report, Source
from missions.selectors import store_for
from missions.signals import acted, file_changed, goal_ticked
from missions.store import file_repository

logger = logging.getLogger(__name__)


@receiver(acted)
def log_activity(*, action: Activity.Action, summary: str, caller: Caller, mission_id: str, **kwargs: Any) -> None:
    source = Source.SERVER if caller == SERVER else Source.PAGE if caller.from_page else Source.REST
    try:
        Activity.objects.create(action=action, summary=summary, source=source, role=caller.role, mission_id=mission_id)
    except DatabaseError as error:
        logger.error("Could not record %s in the activity log: %s", action, error)


@receiver([acted, file_changed])
def refresh_pages(**kwargs: Any) -> None:
    live.changes.ring()


@receiver(file_changed)
def back_up_file(**kwargs: Any) -> None:
    file_repository().back_up()


@receiver(goal_ticked)
def drop_answered_report(*, mission: Mission, goal: Goal, **kwargs: Any) -> None:
    # Pages do not show a report on a goal that is done, so one that stays behind does no harm.
    with suppress(DatabaseError):
        Report.objects.filter(mission_id=mission.id, goal_id=goal.id).delete()


@receiver(folder_wanted)
def name_folder_of_active_mission(*, caller: Caller, **kwargs: Any) -> str:
    try:
        mission = store_for(caller).active
    except Refusal:
        # Chat works while missions.json cannot be read, and may be how it is mended.
        return ""
    return mission.workspace if mission else ""
