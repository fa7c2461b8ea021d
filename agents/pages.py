"""Each page belongs to one of the agents, and links to that agent's other pages."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from agents.presentation import AGENTS, DEFAULT_AGENT, Presentation
from core.caller import caller_of
from core.pages import route_url

Page = Callable[[HttpRequest, Presentation], HttpResponse]


def agent_of(request: HttpRequest, *, otherwise: Presentation = DEFAULT_AGENT) -> Presentation:
    """From the path, or on a page that both agents share, from the query."""
    in_path: Presentation | None = request.resolver_match.kwargs.get("agent") if request.resolver_match else None
    return in_path or AGENTS.get(request.GET.get("agent", ""), otherwise)


def page_url(request: HttpRequest, name: str, *args: object, **query: object) -> str:
    """The URL of another of this agent's pages."""
    return route_url(request, name, agent_of(request), *args, **query)


def agent_context(request: HttpRequest) -> dict[str, Any]:
    return {"agent": agent_of(request), "agents": AGENTS.values()}


def state_page(view: Page) -> Page:
    """For a page of the agent's own files. In the demo, or if the agent has no such page, it leads to Overview."""

    @wraps(view)
    def shown_or_redirected(request: HttpRequest, agent: Presentation) -> HttpResponse:
        route = request.resolver_match.url_name if request.resolver_match else None
        if caller_of(request).demo or route not in dict(agent.state_pages).values():
            return redirect(page_url(request, "overview"))
        return view(request, agent)

    return shown_or_redirected
