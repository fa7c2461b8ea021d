from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.text import Truncator
from django.views.decorators.http import require_safe

from agents.presentation import Presentation
from chat.api.payloads import LONGEST_CONTEXT
from chat.panel import Context, panel_for
from core.caller import caller_of
from missions import selectors
from missions.pages.goals import goal_url

STARTERS = ("What is the first step?", "What could go wrong?", "How can this take less time?")


@require_safe
def ask(request: HttpRequest, agent: Presentation) -> HttpResponse:
    store = selectors.store_for(caller_of(request))
    mission = store.mission(request.GET.get("mission"))
    goal = mission.goal(request.GET.get("goal", ""))
    text = render_to_string("missions/prompts/goal_context_v1.txt", {"mission": mission, "goal": goal})
    context = Context(
        label=Truncator(f"About goal {goal.num}: {goal.title}").chars(120),
        text=text[:LONGEST_CONTEXT],
        workspace=mission.workspace,
        starters=STARTERS,
    )
    back_url = goal_url(request, store, mission.id, goal.id)
    panel = panel_for(request, agent, context)
    return render(request, "missions/ask.html", {"goal": goal, "back_url": back_url, "panel": panel})
