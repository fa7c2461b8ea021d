"""Each agent's health, and the pages that show Hermes's own state."""

import shlex
import sys
from pathlib import Path
from typing import Any

from asgiref.sync import async_to_sync
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from agents.caller import caller_of
from agents.drivers import DRIVERS
from agents.health import MONITORS, health_of
from agents.hermes import home
from agents.pages import number_in, page_url
from agents.payloads import AgentPayload
from agents.presentation import AGENTS, Presentation

SESSIONS_PER_PAGE = 25


class StatusView(APIView):
    def get(self, request: Request) -> Response:
        found = {slug: health_of(agent) for slug, agent in AGENTS.items()}
        agents = {slug: {"installed": one.installed, "ready": one.ready, **vars(one)} for slug, one in found.items()}
        return Response({"ok": True, "admin": settings.ADMIN_MODE, "agents": agents})


class CheckView(APIView):
    def post(self, request: Request) -> Response:
        async_to_sync(MONITORS[AgentPayload.clean(request.data)["agent"].slug].check_again)()
        return Response({"ok": True})


@require_safe
def overview(request: HttpRequest, agent: Presentation) -> HttpResponse:
    program, state = Path(sys.executable).with_name("mission-control"), f"MISSION_CONTROL_HOME={settings.STATE_DIR}"
    connect = agent.connect_command.format(program=shlex.quote(str(program)), variable=shlex.quote(state))
    context = {"health": health_of(agent), "connect_command": connect if caller_of(request).sees_private else ""}
    return render(request, "agents/overview.html", context)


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
    if name not in dict(agent.state_pages).values() or "demo" in request.GET:
        return redirect(page_url(request, "overview"))
    return render(request, f"agents/{name}.html", context)
