import re
from collections import defaultdict
from pathlib import Path
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import capfirst
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from agents.pages import page_url
from agents.presentation import Presentation
from core.caller import caller_of
from core.errors import InvalidPayload, NotFound, WrongState
from missions import selectors
from missions.attachments import as_named_in, attached_files
from missions.document import Goal, Mission
from missions.pages import editor_form
from missions.planner.consult import ATTEMPTS
from missions.planner.services import PLANNINGS
from missions.plans.changes import changes_between
from missions.plans.extraction import plan_extract
from missions.plans.review import review
from missions.plans.validation import plan_of
from missions.services.drafts import draft_create


@require_POST
def paste(request: HttpRequest, agent: Presentation) -> HttpResponse:
    try:
        draft = draft_create(plan=plan_extract(request.POST.get("text", "")), caller=caller_of(request))
    except InvalidPayload as refusal:
        problems = [(_field_in_words(path), problem) for path, problem in refusal.fields.items()]
        return render(request, "missions/_paste_problems.html", {"problems": problems}, status=refusal.status)
    return HttpResponseClientRedirect(page_url(request, "preview", draft.id))


def planning(request: HttpRequest, agent: Presentation, planning_id: UUID) -> HttpResponse:
    shown = selectors.planning(planning_id)
    board_url = page_url(request, "board", mission=shown.revises)
    back_url = page_url(request, "preview", shown.base_id) if shown.base_id else board_url
    context = {"planning": shown, "progress": PLANNINGS.get(shown.id), "attempts": ATTEMPTS, "back_url": back_url}
    return render(request, "missions/planning.html", context)


def preview(request: HttpRequest, agent: Presentation, draft_id: UUID) -> HttpResponse:
    draft = selectors.draft(str(draft_id))
    store, latest = selectors.store_for(caller_of(request)), selectors.latest_version(draft)
    mission, changes, obstacle = draft.as_mission(), None, ""
    if draft.revises and not latest.committed_at:
        try:
            mission, saved = selectors.mission_after(draft), store.mission(draft.revises)
            changes = changes_between(plan_of(saved, saved.goals), plan_of(mission, mission.goals))
        except (NotFound, WrongState, InvalidPayload) as refusal:
            obstacle = refusal.message
    elif draft.previous:
        changes = changes_between(draft.previous.plan, draft.plan)
    reviewed = review(mission)
    advice = [item for item in reviewed if not item.is_about_a_count]
    by_field: dict[str, list[str]] = defaultdict(list)
    for item in advice:
        by_field[item.field].append(item.message)
    origin = selectors.planning_behind(draft)
    folder = Path(draft.workspace) if draft.workspace else None
    context = {
        "draft": draft,
        "latest": latest,
        "store": store,
        "obstacle": obstacle,
        "shown": origin.grounding if origin else "",
        "attached": list(as_named_in(folder, attached_files(draft.attachments))),
        "versions": selectors.versions_of(draft),
        "changes": changes,
        "revision": selectors.plannings_for(caller_of(request)).filter(base=draft).first(),
        "mission": mission,
        "advice_count": len(advice),
        "advice_on_counts": [
            (_goal_named_by(item.field, mission), item) for item in reviewed if item.is_about_a_count
        ],
        "advice": dict(by_field),
        "rows": [
            (goal, editor_form.under_goal(by_field, index), changes.by_goal.get(index) if changes else [])
            for index, goal in enumerate(mission.goals)
        ],
    }
    return render(request, "missions/preview.html", context)


def _goal_named_by(path: str, mission: Mission) -> Goal | None:
    found = re.match(r"mini_goals\.(\d+)", path)
    return mission.goals[int(found[1])] if found else None


def _field_in_words(path: str) -> str:
    """`mini_goals.2.title` is "Goal 3, title" to a person. The pasted text as a whole needs no name."""
    if path == "text":
        return ""
    path = re.sub(r"^mini_goals\.(\d+)", lambda match: f"Goal {int(match[1]) + 1}", path)
    return capfirst(re.sub("^(?:mini|binary)_", "", path).replace("_", " ").replace(".", ", "))
