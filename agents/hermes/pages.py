"""The pages that show Hermes's own state."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from agents.caller import caller_of
from agents.drivers import DRIVERS
from agents.hermes import home
from agents.pages import number_in, page_url
from agents.presentation import Presentation

SESSIONS_PER_PAGE = 25


@require_safe
def sessions(request: HttpRequest, agent: Presentation) -> HttpResponse:
    search, back = request.GET.get("q", "").strip(), number_in(request, "page")
    history = DRIVERS[agent.slug].history
    found = history.sessions(search=search, limit=SESSIONS_PER_PAGE + 1, offset=back * SESSIONS_PER_PAGE)
    context = {"sessions": found[:SESSIONS_PER_PAGE], "has_older": len(found) > SESSIONS_PER_PAGE}
    return _state_page(request, agent, "sessions", {**context, "search": search, "back": back})


@require_safe
def memory(request: HttpRequest, agent: Presentation) -> HttpResponse:
    return _state_page(request, agent, "memory", {"memories": home.memories()})


@require_safe
def skills(request: HttpRequest, agent: Presentation) -> HttpResponse:
    search = request.GET.get("q", "").strip()
    found = [one for one in home.skills() if search.casefold() in " ".join(vars(one).values()).casefold()]
    return _state_page(request, agent, "skills", {"skills": found, "search": search})


def _state_page(request: HttpRequest, agent: Presentation, name: str, context: dict[str, Any]) -> HttpResponse:
    if name not in dict(agent.state_pages).values() or caller_of(request).demo:
        return redirect(page_url(request, "overview"))
    return render(request, f"agents/{name}.html", context)
