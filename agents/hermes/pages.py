"""The pages that show Hermes's own state."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from agents.hermes import home
from agents.hermes.skills import skills as hermes_skills
from agents.pages import page_url
from agents.presentation import Presentation
from core.caller import caller_of


@require_safe
def memory(request: HttpRequest, agent: Presentation) -> HttpResponse:
    return state_page(request, agent, "agents/memory.html", {"memories": home.memories()})


@require_safe
def skills(request: HttpRequest, agent: Presentation) -> HttpResponse:
    search = request.GET.get("q", "").strip()
    found = [one for one in hermes_skills() if search.casefold() in " ".join(vars(one).values()).casefold()]
    return state_page(request, agent, "agents/skills.html", {"skills": found, "search": search})


def state_page(request: HttpRequest, agent: Presentation, template: str, context: dict[str, Any]) -> HttpResponse:
    if not agent.state_pages or caller_of(request).demo:
        return redirect(page_url(request, "overview"))
    return render(request, template, context)
