"""One editor, for a new plan, a draft and a saved mission."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from agents.pages import page_url
from agents.presentation import Presentation
from core.caller import caller_of
from core.errors import Conflict, InvalidPayload
from missions import selectors
from missions.attachments import without_mention_of_files
from missions.document import Goal, Mission
from missions.pages import editor_form
from missions.pages.goals import goal_url
from missions.plans.editing import editable, version_of
from missions.plans.limits import LIMITS, RUBRIC
from missions.plans.merging import effect_on, merged
from missions.plans.validation import Plan, plan_of
from missions.services.drafts import draft_create, draft_edit
from missions.services.edits import mission_edit

shows_and_saves = require_http_methods(["GET", "HEAD", "POST"])


@shows_and_saves
def editor(request: HttpRequest, agent: Presentation) -> HttpResponse:
    page = {"heading": "Write a plan", "back_url": page_url(request, "board"), "back": "Board"}
    if request.method != "POST":
        source = request.GET.get("from")
        plan = _afresh(selectors.store_for(caller_of(request)).mission(source)) if source else editor_form.blank_plan()
        return _show(request, page, editor_form.with_ids(plan))
    plan = editor_form.plan_from_form(request.POST)
    try:
        draft = draft_create(plan=plan, caller=caller_of(request))
    except InvalidPayload as refusal:
        return _show(request, page, plan, refusal)
    return HttpResponseClientRedirect(page_url(request, "preview", draft.id))


@shows_and_saves
def draft_editor(request: HttpRequest, agent: Presentation, draft_id: UUID) -> HttpResponse:
    page = {"heading": "Edit the draft", "back_url": page_url(request, "preview", draft_id), "back": "Preview"}
    if request.method != "POST":
        latest = selectors.latest_version(selectors.draft(str(draft_id)))
        plan = editor_form.with_ids(latest.plan, latest.goal_keys)
        return _show(request, page | {"version": latest.id, "base": latest.revises}, plan)
    plan, version = editor_form.plan_from_form(request.POST), request.POST.get("version", "")
    # For a draft, this field names the mission that it revises.
    page["base"] = revises = request.POST.get("base", "")
    try:
        draft = draft_edit(draft_id=version, plan=plan, is_revision=bool(revises), caller=caller_of(request))
    except InvalidPayload as refusal:
        return _show(request, page | {"version": version}, plan, refusal)
    except Conflict as refusal:
        latest = selectors.latest_version(selectors.draft(version))
        return _show(request, page | {"version": latest.id}, plan, refusal)
    return HttpResponseClientRedirect(page_url(request, "preview", draft.id))


@shows_and_saves
def mission_editor(request: HttpRequest, agent: Presentation) -> HttpResponse:
    store = selectors.store_for(caller_of(request))
    mission = store.mission(request.GET.get("id"))
    back_url = goal_url(request, store, mission.id, goal_id="")
    page = {
        "heading": "Edit the mission",
        "back_url": back_url,
        "back": "Board" if store.is_in_progress(mission) else "Mission",
        "mission": mission,
        "losses": json.dumps({goal.id: _lost_with(goal) for goal in mission.goals}),
    }
    saved = editable(mission)
    as_saved = page | {"version": version_of(mission), "base": json.dumps(saved)}
    if request.method != "POST":
        return _show(request, as_saved, saved)
    edit = editor_form.plan_from_form(request.POST, saved_ids=mission.links)
    version, base = request.POST.get("version", ""), request.POST.get("base")
    try:
        mission_edit(mission_id=mission.id, version=version, edit=edit, takes_new_ids=True, caller=caller_of(request))
    except InvalidPayload as refusal:
        return _show(request, page | {"version": version, "base": base}, edit, refusal)
    except Conflict as refusal:
        # A form whose base cannot be read is still worth showing as it was typed.
        with suppress(ValueError, TypeError, KeyError):
            edit = merged(json.loads(base or ""), edit, saved)
        # If saving would change nothing, this is a save that was repeated because its answer was lost.
        if differences := effect_on(saved, edit):
            return _show(request, as_saved | {"differences": differences}, edit, refusal)
    return HttpResponseClientRedirect(back_url)


def _lost_with(goal: Goal) -> str:
    if goal.done and goal.notes:
        return "It is done and has notes. Saving removes its tick and its notes too."
    if goal.done:
        return "It is done. Saving removes its tick too."
    return "It has notes. Saving removes them too." if goal.notes else ""


def _afresh(mission: Mission) -> Plan:
    """The mission as a plan for another time, so without its dates, its count and the files in its folder."""
    goals = [replace(goal, due=None, not_before=None) for goal in mission.goals]
    measure = mission.measure and replace(mission.measure, current=0)
    return plan_of(replace(mission, measure=measure, facts=without_mention_of_files(mission.facts)), goals)


def _show(
    request: HttpRequest,
    page: Mapping[str, Any],
    plan: Mapping[str, Any],
    refusal: InvalidPayload | Conflict | None = None,
) -> HttpResponse:
    fields = editor_form.editor_context(plan, refusal.fields if refusal else {})
    context = {**page, **fields, "limits": LIMITS, "rubric": RUBRIC, "in_conflict": isinstance(refusal, Conflict)}
    if refusal:
        return render(request, "missions/_editor_fields.html", context, status=refusal.status)
    return render(request, "missions/editor.html", context)
