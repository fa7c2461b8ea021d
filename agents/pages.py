"""What every page needs, whichever app it belongs to."""

import re
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from agents.caller import Caller, caller_of
from agents.presentation import AGENTS, DEFAULT_AGENT, Presentation


def agent_of(request: HttpRequest) -> Presentation:
    """From the path, or on a page that both agents share, from the query."""
    in_path: Presentation | None = request.resolver_match.kwargs.get("agent") if request.resolver_match else None
    return in_path or AGENTS.get(request.GET.get("agent", ""), DEFAULT_AGENT)


def origin_of(request: HttpRequest) -> str:
    """The address that the server really listens on, whatever Host was sent."""
    return f"http://127.0.0.1:{request.get_port()}"


def route_url(request: HttpRequest | None, name: str, *args: object, **query: object) -> str:
    """A route's URL. In the demo it carries `demo=1`, so that links stay there and writes are refused."""
    parameters = {key: value for key, value in query.items() if value not in (None, "")}
    if request and caller_of(request).demo:
        parameters["demo"] = 1
    path = reverse(name, args=args)
    return f"{path}?{urlencode(parameters)}" if parameters else path


def page_url(request: HttpRequest, name: str, *args: object, **query: object) -> str:
    """The URL of another of this agent's pages."""
    return route_url(request, name, agent_of(request), *args, **query)


def number_in(request: HttpRequest, name: str) -> int:
    """A count from the page's URL. Anything else reads as 0."""
    text = request.GET.get(name, "")
    return int(text) if re.fullmatch("[0-9]{1,6}", text) else 0


def caller_context(caller: Caller) -> dict[str, Any]:
    return {
        "caller": caller,
        "blocked": caller.blocked_by,
        "command": settings.COMMAND,
        "admin_mode": settings.ADMIN_MODE,
    }


def page_context(request: HttpRequest) -> dict[str, Any]:
    return {"agent": agent_of(request), "agents": AGENTS.values(), **caller_context(caller_of(request))}
