from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.db import DatabaseError, transaction
from django.db.models import Q
from django.utils import timezone

from core import live
from core.caller import Caller, Role
from core.errors import Conflict, InvalidPayload, WrongState
from core.folders import folder_proposed_for
from missions import dates, selectors
from missions.attachments import attachments_place, with_mention_of_files
from missions.document import Mission
from missions.models import Activity, Draft
from missions.models.planning import Subject
from missions.plans.goal_keys import keys_handed_on
from missions.plans.limits import LIMITS
from missions.plans.validation import mission_from_plan, new_goal_id, new_mission_id, plan_validate
from missions.services.activity import activity_record
from missions.services.edits import mission_change
from missions.services.missions import mission_add
from missions.store import file_repository


def draft_create(
    *,
    plan: object,
    caller: Caller,
    follows: Draft | None = None,
    by_agent: bool = False,
    like: Subject | None = None,
    goal_keys: list[str] | None = None,
) -> Draft:
    """It takes its folder, attachments and mission from the draft that it `follows`, or else from `like`."""
    draft = Draft(by_agent=by_agent or caller.role is Role.AGENT, previous=follows)
    if source := follows or like:
        vars(draft).update(source.subject)
    draft.plan = plan_validate(plan, keeps_ids=bool(draft.revises))
    if follows and not draft.revises:
        old, new = follows.plan["mini_goals"], draft.plan["mini_goals"]
        draft.inherited_keys = goal_keys or keys_handed_on(follows.goal_keys, old=old, new=new)
    with transaction.atomic():
        if follows:
            draft.lineage = follows.lineage
            draft.version = Draft.objects.filter(lineage=follows.lineage).update(is_current=False) + 1
        draft.save()
    activity_record(action=Activity.Action.PREVIEW, summary=f'Drafted "{draft}"', caller=caller)
    return draft


def draft_edit(*, draft_id: str, plan: dict[str, Any], caller: Caller, is_revision: bool = False) -> Draft:
    """The ids that the editor has given the goals become their keys."""
    with transaction.atomic():
        base = selectors.find_draft(draft_id)
        if base is None and is_revision:
            problem = "This revision has been discarded. Copy what you need from here, and edit the mission itself."
            raise InvalidPayload.for_fields({"mini_goals": problem})
        valid_plan = plan_validate(plan, keeps_ids=bool(base and base.revises))
        if base is None or selectors.latest_version(base).committed_at:
            # It was discarded or committed meanwhile, and the operator's text is worth a draft of its own.
            edited = draft_create(plan=plan, caller=caller, like=base)
        elif selectors.pending_draft(draft_id).plan == valid_plan:
            edited = base
        else:
            keys = [goal.get("id") or new_goal_id() for goal in plan["mini_goals"]]
            edited = draft_create(plan=plan, caller=caller, follows=base, goal_keys=keys)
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


def draft_commit(*, draft_id: str, caller: Caller, keep: bool = False) -> Mission:
    draft = selectors.draft(draft_id)
    if draft.committed_at:
        return file_repository().read().mission(draft.saved_as)
    if not draft.is_current:
        raise Conflict(selectors.DRAFT_MOVED_ON)
    if draft.revises:
        mission = mission_change(
            mission_id=draft.revises, change=draft.applied_to, summary_prefix="Revised", caller=caller
        )
    else:
        mission = mission_add(mission=_with_its_files(draft.as_mission(), draft), caller=caller, keep=keep)
    _mark_committed(draft)
    return mission


def preview_commit(*, previewed: dict[str, object], caller: Caller, keep: bool = False) -> Mission:
    """Commit the `mission` of a preview's answer, perhaps edited. Its draft then waits no longer."""
    plan, previewed_id = plan_validate(previewed), str(previewed.get("id"))
    draft = Draft.objects.filter(mission_id=previewed_id).first() if previewed_id.isascii() else None
    if draft and draft.revises:
        raise InvalidPayload.for_fields({"mission": "This is the revision of a mission; commit it by its draft_id."})
    if draft and draft.is_current and draft.plan == plan:
        return draft_commit(draft_id=str(draft.id), caller=caller, keep=keep)
    mission = mission_from_plan(plan, mission_id=new_mission_id(), start=dates.now())
    mission = mission_add(mission=_with_its_files(mission, draft) if draft else mission, caller=caller, keep=keep)
    if draft:
        _mark_committed(selectors.latest_version(draft), mission_id=mission.id)
    return mission


def _with_its_files(mission: Mission, draft: Draft) -> Mission:
    if not draft.attachments:
        return replace(mission, workspace=draft.workspace)
    if not draft.workspace:
        # It is stored first, so that a second try does not propose a second folder.
        draft.workspace = str(folder_proposed_for(mission.title))
        Draft.objects.filter(lineage=draft.lineage).update(workspace=draft.workspace)
    names = attachments_place(draft.attachments, folder=Path(draft.workspace))
    facts = with_mention_of_files(mission.facts, names)
    return replace(mission, workspace=draft.workspace, facts=facts if len(facts) <= LIMITS.facts else mission.facts)


def _uncommitted(draft_id: str) -> Draft:
    draft = selectors.draft(draft_id)
    if selectors.latest_version(draft).committed_at:
        raise WrongState("That draft is already a mission; change or clear the mission instead.")
    return draft


def _mark_committed(draft: Draft, **columns: str) -> None:
    # The mission is saved. At worst its draft stays on show, and committing that again adds nothing.
    with suppress(DatabaseError):
        selectors.pending_drafts().filter(pk=draft.pk).update(committed_at=timezone.now(), **columns)
    live.changes.ring()
