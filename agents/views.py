"""Each agent's health, as REST and as a page."""

import shlex
import sys
from pathlib import Path

from asgiref.sync import async_to_sync
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from agents.health import MONITORS, health_of
from agents.payloads import AgentPayload
from agents.presentation import AGENTS, Presentation
from core.caller import caller_of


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
