from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db.models import Exists, OuterRef, QuerySet

from core.caller import Caller, Role
from core.errors import Conflict, NotFound, WrongState
from missions.demo import demo_store
from missions.document import Mission, Store
from missions.models import Draft, Planning, Report
from missions.store import file_repository
from missions.store.backups import Backup

DRAFT_MOVED_ON = "That draft has been changed or committed since; go on from its current version."


def store_for(caller: Caller) -> Store:
    """The missions as this caller may see them. That is the real ones, a part of them, or the demo's."""
    if caller.demo:
        return demo_store()
    store = file_repository().read()
    if caller.role is Role.OPERATOR:
        return store
    return _masked(store) if caller.role is Role.AGENT else _public(store)


@lru_cache(maxsize=1)
def _masked(store: Store) -> Store:
    return replace(store, missions={key: mission.masked for key, mission in store.missions.items()})


@lru_cache(maxsize=1)
def _public(store: Store) -> Store:
    return replace(store, missions={key: mission.public for key, mission in store.missions.items()})


def archived_missions(store: Store, *, search: str = "") -> list[Mission]:
    """All that are not in progress, newest first. Every word of `search` must be in a title or the outcome."""
    missions = [mission for mission in store.newest_first if not store.is_in_progress(mission)]
    if not (words := search.casefold().split()):
        return missions

    def matches(mission: Mission) -> bool:
        text = " ".join((mission.title, mission.outcome, *(goal.title for goal in mission.goals))).casefold()
        return all(word in text for word in words)

    return list(filter(matches, missions))


def pending_drafts() -> QuerySet[Draft]:
    return Draft.objects.filter(committed_at=None, is_current=True)


def drafts_for(caller: Caller) -> QuerySet[Draft]:
    return pending_drafts() if caller.sees_private else Draft.objects.none()


def reports_for(caller: Caller) -> QuerySet[Report]:
    return Report.objects.all() if caller.sees_private else Report.objects.none()


def find_draft(draft_id: str) -> Draft | None:
    with suppress(ValidationError):
        return Draft.objects.filter(pk=draft_id).first()
    return None


def draft(draft_id: str) -> Draft:
    if found := find_draft(draft_id):
        return found
    raise NotFound("There is no such draft; it may have been discarded.")


def pending_draft(draft_id: str) -> Draft:
    found = draft(draft_id)
    if found.committed_at or not found.is_current:
        raise Conflict(DRAFT_MOVED_ON)
    return found


def mission_after(commit_of: Draft) -> Mission:
    """The mission as it would be. For a revision, that includes the goals that are done."""
    if not commit_of.revises:
        return commit_of.as_mission()
    return commit_of.applied_to(file_repository().read().mission(commit_of.revises))


def latest_version(of: Draft) -> Draft:
    return Draft.objects.get(lineage=of.lineage, is_current=True)


def versions_of(one: Draft) -> QuerySet[Draft]:
    return Draft.objects.filter(lineage=one.lineage).defer("plan").order_by("version")


def planning(planning_id: UUID) -> Planning:
    if found := Planning.objects.select_related("base").filter(pk=planning_id).first():
        return found
    raise NotFound("There is no such planning; it may have been discarded.")


def planning_behind(version: Draft) -> Planning | None:
    return Planning.objects.filter(draft__lineage=version.lineage).last()


def unfinished_plannings() -> QuerySet[Planning]:
    """Committing any version of a draft closes the revisions of all its versions."""
    committed = Draft.objects.filter(lineage=OuterRef("base__lineage"), committed_at__isnull=False)
    return Planning.objects.exclude(state=Planning.State.DONE).filter(~Exists(committed))


def wanted_attachments() -> set[str]:
    holders = (pending_drafts(), unfinished_plannings())
    return {one for rows in holders for ids in rows.values_list("attachments", flat=True) for one in ids}


def plannings_for(caller: Caller) -> QuerySet[Planning]:
    return unfinished_plannings() if caller.sees_private else Planning.objects.none()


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
