import logging

from django.db import DatabaseError

from core import live
from core.caller import Caller
from missions.models import Activity, Source

logger = logging.getLogger(__name__)


def activity_record(*, action: Activity.Action, summary: str, caller: Caller, mission_id: str = "") -> None:
    """Log a write that has happened, and tell the open pages."""
    source = Source.PAGE if caller.from_page else Source.REST
    try:
        Activity.objects.create(action=action, summary=summary, source=source, role=caller.role, mission_id=mission_id)
    except DatabaseError as error:
        # Failing now would tell the caller that a finished write did not happen.
        logger.error("Could not record %s in the activity log: %s", action, error)
    live.changes.ring()
