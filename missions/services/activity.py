from core.caller import Caller
from core.signals import announce
from missions.models import Activity
from missions.signals import acted


def activity_record(*, action: Activity.Action, summary: str, caller: Caller, mission_id: str = "") -> None:
    """Tell the activity log, the open pages and any other receiver of a write, once that write is stored."""
    announce(acted, Activity, action=action, summary=summary, caller=caller, mission_id=mission_id)
