import re
from collections import defaultdict
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import capfirst
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from agents.caller import caller_of
from agents.errors import InvalidPayload
from agents.pages import page_url
from agents.presentation import Presentation
from missions import selectors
from missions.models import Draft
from missions.pages import editor_form
from missions.plans.extraction import plan_extract
from missions.plans.limits import LIMITS, RUBRIC
from missions.plans.review import review
from missions.services.drafts import draft_create


@require_POST
def paste(request: HttpRequest, agent: Presentation) -> HttpResponse:
    try:
        draft = draft_create(plan=plan_extract(request.POST.get("text", "")), caller=caller_of(request))
    except InvalidPayload as refusal:
        problems = [(_field_in_words(path), problem) for path, problem in refusal.fields.items()]
        return render(request, "missions/_paste_problems.html", {"problems": problems}, status=refusal.status)
    return _go_to_preview(request, draft)


@require_http_methods(["GET", "HEAD", "POST"])
def editor(request: HttpRequest, agent: Presentation, draft_id: UUID | None = None) -> HttpResponse:
    context = {"draft_id": draft_id, "limits": LIMITS, "rubric": RUBRIC}
    if request.method != "POST":
        plan = selectors.draft(str(draft_id)).plan if draft_id else editor_form.blank_plan()
        return render(request, "missions/editor.html", context | editor_form.editor_context(plan, {}))
    plan = editor_form.plan_from_form(request.POST)
    try:
        draft = draft_create(plan=plan, caller=caller_of(request), replaces_id=draft_id)
    except InvalidPayload as refusal:
        context |= editor_form.editor_context(plan, refusal.fields)
        return render(request, "missions/_editor_fields.html", context, status=refusal.status)
    return _go_to_preview(request, draft)


@require_safe
def preview(request: HttpRequest, agent: Presentation, draft_id: UUID) -> HttpResponse:
    draft = selectors.draft(str(draft_id))
    mission = draft.as_mission()
    advice = review(mission)
    by_field: dict[str, list[str]] = defaultdict(list)
    for item in advice:
        by_field[item.field].append(item.message)
    context = {
        "draft": draft,
        "mission": mission,
        "replaces": selectors.store_for(caller_of(request)).active,
        "advice_count": len(advice),
        "advice": dict(by_field),
        "rows": [(goal, editor_form.under_goal(by_field, index)) for index, goal in enumerate(mission.goals)],
    }
    return render(request, "missions/preview.html", context)


def _go_to_preview(request: HttpRequest, draft: Draft) -> HttpResponse:
    return HttpResponseClientRedirect(page_url(request, "preview", draft.id))


def _field_in_words(path: str) -> str:
    """`mini_goals.2.title` is "Goal 3, title" to a person. The pasted text as a whole needs no name."""
    if path == "text":
        return ""
    path = re.sub(r"^mini_goals\.(\d+)", lambda match: f"Goal {int(match[1]) + 1}", path)
    return capfirst(re.sub("^(?:mini|binary)_", "", path).replace("_", " ").replace(".", ", "))
