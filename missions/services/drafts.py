from contextlib import suppress

from django.db import DatabaseError, transaction
from django.db.models import Q
from django.utils import timezone

from core import live
from core.caller import Caller, Role
from core.errors import WrongState
from missions import selectors
from missions.document import Mission
from missions.errors import Conflict
from missions.models import Activity, Draft
from missions.plans.validation import plan_validate
from missions.services.activity import activity_record
from missions.services.missions import mission_add, mission_create
from missions.store import file_repository


def draft_create(
    *, plan: object, caller: Caller, follows: Draft | None = None, by_agent: bool = False, workspace: str = ""
) -> Draft:
    draft = Draft(plan=plan_validate(plan), by_agent=by_agent or caller.role is Role.AGENT, previous=follows)
    draft.workspace = follows.workspace if follows else workspace
    with transaction.atomic():
        if follows:
            draft.lineage = follows.lineage
            draft.version = Draft.objects.filter(lineage=follows.lineage).update(is_current=False) + 1
        draft.save()
    activity_record(action=Activity.Action.PREVIEW, summary=f'Drafted "{draft}"', caller=caller)
    return draft


def draft_edit(*, draft_id: str, plan: object, caller: Caller) -> Draft:
    valid_plan = plan_validate(plan)
    with transaction.atomic():
        base = selectors.find_draft(draft_id)
        if base is None or selectors.latest_version(base).committed_at:
            # It was discarded or committed meanwhile, and the operator's text is worth a draft of its own.
            edited = draft_create(plan=valid_plan, caller=caller)
        elif selectors.pending_draft(draft_id).plan == valid_plan:
            edited = base
        else:
            edited = draft_create(plan=valid_plan, caller=caller, follows=base)
    return edited


def draft_revert(*, draft_id: str, caller: Caller) -> Draft:
    """Make this version the current one. The others stay."""
    with transaction.atomic():
        draft = _uncommitted(draft_id)
        Draft.objects.filter(lineage=draft.lineage).update(is_current=Q(pk=draft.pk))
    summary = f'Went to version {draft.version} of the draft "{draft}"'
    activity_record(action=Activity.Action.REVERT, summary=summary, caller=caller)
    return draft


def draft_discard(*, draft_id: str, caller: Caller) -> None:
    draft = _uncommitted(draft_id)
    Draft.objects.filter(lineage=draft.lineage).delete()
    activity_record(action=Activity.Action.DISCARD, summary=f'Discarded the draft "{draft}"', caller=caller)


def draft_commit(*, draft_id: str, caller: Caller) -> Mission:
    draft = selectors.draft(draft_id)
    if draft.committed_at:
        return file_repository().read().mission(draft.mission_id)
    if not draft.is_current:
        raise Conflict(selectors.DRAFT_MOVED_ON)
    mission = mission_add(mission=draft.as_mission(), caller=caller)
    _mark_committed(draft.mission_id, mission)
    return mission


def preview_commit(*, previewed: dict[str, object], caller: Caller) -> Mission:
    """Commit the `mission` of a preview's answer, perhaps edited. Its draft then waits no longer."""
    plan, previewed_id = plan_validate(previewed), str(previewed.get("id"))
    draft = Draft.objects.filter(mission_id=previewed_id).first() if previewed_id.isascii() else None
    if draft and draft.is_current and draft.plan == plan:
        return draft_commit(draft_id=str(draft.id), caller=caller)
    mission = mission_create(plan=plan, caller=caller)
    if draft:
        _mark_committed(draft.mission_id, mission)
    return mission


def _uncommitted(draft_id: str) -> Draft:
    draft = selectors.draft(draft_id)
    if selectors.latest_version(draft).committed_at:
        raise WrongState("That draft is already a mission; change or clear the mission instead.")
    return draft


def _mark_committed(reserved_id: str, mission: Mission) -> None:
    # The mission is saved. At worst its draft stays on show, and committing that again adds nothing.
    with suppress(DatabaseError):
        drafts = selectors.pending_drafts().filter(mission_id=reserved_id)
        drafts.update(committed_at=timezone.now(), mission_id=mission.id)
    live.changes.ring()
