"""Each page belongs to one of the agents, and links to that agent's other pages."""

from typing import Any

from django.http import HttpRequest

from agents.presentation import AGENTS, DEFAULT_AGENT, Presentation
from core.pages import route_url


def agent_of(request: HttpRequest) -> Presentation:
    """From the path, or on a page that both agents share, from the query."""
    in_path: Presentation | None = request.resolver_match.kwargs.get("agent") if request.resolver_match else None
    return in_path or AGENTS.get(request.GET.get("agent", ""), DEFAULT_AGENT)


def page_url(request: HttpRequest, name: str, *args: object, **query: object) -> str:
    """The URL of another of this agent's pages."""
    return route_url(request, name, agent_of(request), *args, **query)


def agent_context(request: HttpRequest) -> dict[str, Any]:
    return {"agent": agent_of(request), "agents": AGENTS.values()}
