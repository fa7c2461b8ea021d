from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from agents.drivers import first_installed
from agents.health import first_ready, health_of
from agents.pages import agent_of
from agents.presentation import Presentation
from chat.graphs.selectors import projects_for
from core.caller import caller_of
from core.pages import origin_of, route_url
from missions import selectors
from missions.pages.goals import goals_view
from missions.plans.limits import RUBRIC
from missions.plans.prompt import MASKED_TOKEN, planning_prompt

DRAFTS_SHOWN = 20


def home(request: HttpRequest) -> HttpResponse:
    usual = first_ready() if caller_of(request).sees_private else first_installed()
    return redirect(route_url(request, "board", agent_of(request, otherwise=usual)))


def board(request: HttpRequest, agent: Presentation) -> HttpResponse:
    caller = caller_of(request)
    store = selectors.store_for(caller)
    wanted = [one for one in store.in_progress if one.id == request.GET.get("mission")]
    mission = next(iter(wanted or store.in_progress), None)
    origin = origin_of(request)
    paste_prompt = planning_prompt(agent, origin=origin, token=None)
    context = {
        "store": store,
        "rubric": RUBRIC,
        "mission": mission,
        "view": goals_view(request, mission) if mission else None,
        "drafts": list(selectors.drafts_for(caller)[:DRAFTS_SHOWN]),
        "plannings": list(selectors.plannings_for(caller)[:DRAFTS_SHOWN]),
        "projects": [project for project in projects_for(caller) if project.built_at],
        "health": health_of(agent) if caller.sees_private else None,
        "missions_vanished": not store.missions and selectors.backups_hold_missions(caller),
        "paste_prompt": paste_prompt,
        "shown_prompt": (
            paste_prompt if caller.blocked_by else planning_prompt(agent, origin=origin, token=MASKED_TOKEN)
        ),
    }
    return render(request, "missions/board.html", context)
