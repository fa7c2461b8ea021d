from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.text import Truncator

from agents.presentation import Presentation
from chat.api.payloads import LONGEST_CONTEXT
from chat.panel import Context, panel_for
from core.caller import caller_of
from missions import selectors
from missions.context import context_for
from missions.document import Goal, Mission
from missions.pages.goals import goal_url
from missions.work import Work, work_on

STARTERS = ("What is the first step?", "What could go wrong?", "How can this take less time?")


def ask(request: HttpRequest, agent: Presentation) -> HttpResponse:
    store = selectors.store_for(caller_of(request))
    mission = store.mission(request.GET.get("mission"))
    goal = mission.goal(request.GET.get("goal", ""))
    text = _what_is_told(mission, goal, work_on(mission, caller_of(request)))
    context = Context(
        label=Truncator(f"About goal {goal.num}: {goal.title}").chars(120),
        text=text[:LONGEST_CONTEXT],
        workspace=mission.workspace,
        starters=STARTERS,
    )
    back_url = goal_url(request, store, mission.id, goal.id)
    panel = panel_for(request, agent, context)
    return render(request, "missions/ask.html", {"goal": goal, "back_url": back_url, "panel": panel})


def _what_is_told(mission: Mission, goal: Goal, work: Work) -> str:
    def told(context: str) -> str:
        parts = {"mission": mission, "goal": goal, "context": context}
        return render_to_string("missions/prompts/goal_context_v1.txt", parts)

    return told(context_for(mission, goal, work, room=LONGEST_CONTEXT - len(told(" "))))
