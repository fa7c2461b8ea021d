from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from agents.health import health_of
from agents.presentation import Presentation
from chat.panel import log_for
from chat.turns.running import waiting_requests
from core.caller import caller_of
from core.redaction import show_controls
from missions.pages.editor_form import checks_text
from missions.pages.goals import goal_url
from missions.plans.limits import RUBRIC
from missions.selectors import store_for
from runs import contract, instructions, selectors
from runs.limits import RUN_LIMITS
from runs.starting import runnable


@require_safe
def run_form(request: HttpRequest, agent: Presentation) -> HttpResponse:
    caller = caller_of(request)
    store = store_for(caller)
    mission = store.mission(request.GET.get("mission"))
    goal = runnable(mission, request.GET.get("goal", ""))
    prompt, terms = contract.proposed(mission, goal)
    latest = selectors.latest_runs(caller, mission.id).get(goal.id)
    earlier = selectors.accepted_before(mission, goal) if caller.sees_private else []
    context = {
        "mission": mission,
        "goal": goal,
        "back_url": goal_url(request, store, mission.id, goal.id),
        "open_run": latest if latest and latest.is_open else None,
        "health": health_of(agent),
        "prompt": prompt,
        "terms": [(field, label, terms.get(field, "")) for field, label in contract.LABELS.items()],
        "checks": show_controls(checks_text(list(goal.checks))),
        "background": instructions.background_of(earlier),
        "limits": RUN_LIMITS,
        "rubric": RUBRIC,
    }
    return render(request, "runs/form.html", context)


@require_safe
def run(request: HttpRequest, agent: Presentation, run_id: UUID) -> HttpResponse:
    caller = caller_of(request)
    shown = selectors.run_for(caller, run_id)
    panel = None if caller.demo else log_for(request, shown.conversation)
    context = {
        "run": shown,
        "back_url": goal_url(request, store_for(caller), shown.mission_id, shown.goal_id),
        "terms": [
            (label, shown.contract[field]) for field, label in contract.LABELS.items() if field in shown.contract
        ],
        "panel": panel,
        "requests": waiting_requests(shown.conversation_id) if panel and panel.running else [],
    }
    return render(request, "runs/run.html", context)
