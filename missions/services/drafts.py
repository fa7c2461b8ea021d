from contextlib import suppress
from uuid import UUID

from django.db import DatabaseError, transaction
from django.utils import timezone

from agents import live
from agents.caller import Caller, Role
from agents.errors import WrongState
from missions import selectors
from missions.document import Mission
from missions.models import Activity, Draft
from missions.plans.validation import plan_validate
from missions.services.activity import activity_record
from missions.services.missions import mission_add, mission_create
from missions.store import file_repository


def draft_create(*, plan: object, caller: Caller, replaces_id: UUID | None = None) -> Draft:
    valid_plan = plan_validate(plan)
    with transaction.atomic():
        draft = Draft.objects.create(plan=valid_plan, by_agent=caller.role is Role.AGENT)
        if replaces_id:
            selectors.pending_drafts().filter(pk=replaces_id).delete()
    activity_record(action=Activity.Action.PREVIEW, summary=f'Drafted "{draft}"', caller=caller)
    return draft


def draft_discard(*, draft_id: str, caller: Caller) -> None:
    draft = selectors.draft(draft_id)
    if draft.committed_at:
        raise WrongState("That draft is already a mission; clear the mission instead.")
    draft.delete()
    activity_record(action=Activity.Action.DISCARD, summary=f'Discarded the draft "{draft}"', caller=caller)


def draft_commit(*, draft_id: str, caller: Caller) -> Mission:
    draft = selectors.draft(draft_id)
    if draft.committed_at:
        return file_repository().read().mission(draft.mission_id)
    mission = mission_add(mission=draft.as_mission(), caller=caller)
    _mark_committed(draft.mission_id, mission)
    return mission


def preview_commit(*, previewed: dict[str, object], caller: Caller) -> Mission:
    """Commit the `mission` of a preview's answer, perhaps edited. Its draft then waits no longer."""
    plan, previewed_id = plan_validate(previewed), str(previewed.get("id"))
    draft = Draft.objects.filter(mission_id=previewed_id).first() if previewed_id.isascii() else None
    if draft and draft.plan == plan:
        return draft_commit(draft_id=str(draft.id), caller=caller)
    mission = mission_create(plan=plan, caller=caller)
    if draft:
        _mark_committed(draft.mission_id, mission)
    return mission


def _mark_committed(reserved_id: str, mission: Mission) -> None:
    # The mission is saved. At worst its draft stays on show, and committing that again adds nothing.
    with suppress(DatabaseError):
        drafts = selectors.pending_drafts().filter(mission_id=reserved_id)
        drafts.update(committed_at=timezone.now(), mission_id=mission.id)
    live.changes.ring()
