from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache

from django.core.exceptions import ValidationError
from django.db.models import QuerySet

from agents.caller import Caller, Role
from agents.errors import NotFound, WrongState
from missions.demo import demo_store
from missions.document import Mission, Store
from missions.models import Draft
from missions.store import file_repository
from missions.store.backups import Backup


def store_for(caller: Caller) -> Store:
    """The missions as this caller may see them. Views read through here, and so never test for the demo."""
    if caller.demo:
        return demo_store()
    store = file_repository().read()
    return store if caller.role is Role.OPERATOR else _masked(store)


@lru_cache(maxsize=1)
def _masked(store: Store) -> Store:
    return replace(store, missions={key: mission.masked for key, mission in store.missions.items()})


def archived_missions(store: Store, *, search: str = "") -> list[Mission]:
    """All but the active mission, newest first. Every word of `search` must be in a title or the outcome."""
    missions = [mission for mission in store.newest_first if mission.id != store.active_id]
    if not (words := search.casefold().split()):
        return missions

    def matches(mission: Mission) -> bool:
        text = " ".join((mission.title, mission.outcome, *(goal.title for goal in mission.goals))).casefold()
        return all(word in text for word in words)

    return list(filter(matches, missions))


def pending_drafts() -> QuerySet[Draft]:
    return Draft.objects.filter(committed_at=None)


def drafts_for(caller: Caller) -> QuerySet[Draft]:
    return pending_drafts() if caller.sees_private else Draft.objects.none()


def draft(draft_id: str) -> Draft:
    with suppress(Draft.DoesNotExist, ValidationError):
        return Draft.objects.get(pk=draft_id)
    raise NotFound("There is no such draft; it may have been edited or discarded.")


@dataclass(frozen=True)
class BackupSummary:
    backup: Backup
    mission_count: int
    active: Mission | None


def backups_hold_missions(caller: Caller) -> bool:
    return caller.sees_private and file_repository().newest_backup_holds_missions()


def backup_summaries(*, limit: int | None = None) -> list[BackupSummary]:
    """The backups that can be restored, newest first."""
    backups = file_repository().backups.newest_first()[:limit]
    return [summary for backup in backups if (summary := _summarise(backup))]


# A backup never changes, and parsing ninety of them for each refresh would be slow.
@lru_cache(maxsize=128)
def _summarise(backup: Backup) -> BackupSummary | None:
    with suppress(WrongState):
        store = file_repository().read_backup(backup)
        return BackupSummary(backup, len(store.missions), store.active)
    return None
