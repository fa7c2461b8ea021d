from django.utils import timezone

from core.caller import Caller
from missions.models import Activity
from missions.services.activity import activity_record
from missions.store import file_repository


def store_restore(*, backup_id: str, caller: Caller) -> str | None:
    """Put a backup in place. Returns the name that an unreadable file was set aside under."""
    repository = file_repository()
    backup = repository.backups.get(backup_id)
    set_aside = repository.restore(backup)
    summary = f"Restored the backup of {timezone.localtime(backup.saved_at):%Y-%m-%d %H:%M:%S}"
    if set_aside:
        summary += f", and kept the unreadable file as {set_aside}"
    activity_record(action=Activity.Action.RESTORE, summary=summary, caller=caller)
    return set_aside


def store_start_afresh(*, caller: Caller) -> str:
    set_aside = file_repository().start_afresh()
    summary = f"Started afresh, and kept the unreadable file as {set_aside}"
    activity_record(action=Activity.Action.START_AFRESH, summary=summary, caller=caller)
    return set_aside
