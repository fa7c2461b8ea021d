"""Each agent's health, as REST and as a page, and its skills."""

import shlex
import sys
from pathlib import Path

from asgiref.sync import async_to_sync
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from rest_framework.request import Request
from rest_framework.serializers import BooleanField, DictField

from agents.drivers import DRIVERS
from agents.health import MONITORS, health_of
from agents.outputs import HealthOutput
from agents.pages import state_page
from agents.payloads import AgentPayload
from agents.presentation import AGENTS, Presentation
from core.caller import caller_of
from core.endpoints import get, post
from core.outputs import Fields, answer

StatusAnswer = answer("Status", admin=BooleanField(), agents=DictField(child=HealthOutput()))


@get("Read each agent's health", gives=StatusAnswer)
def status(request: Request) -> Fields:
    return {"admin": settings.ADMIN_MODE, "agents": {slug: health_of(agent) for slug, agent in AGENTS.items()}}


@post("Check an agent again", AgentPayload)
def check(request: Request, agent: Presentation) -> None:
    async_to_sync(MONITORS[agent.slug].check_again)()


def overview(request: HttpRequest, agent: Presentation) -> HttpResponse:
    program, state = Path(sys.executable).with_name("mission-control"), f"MISSION_CONTROL_HOME={settings.STATE_DIR}"
    connect = agent.connect_command.format(program=shlex.quote(str(program)), variable=shlex.quote(state))
    context = {"health": health_of(agent), "connect_command": connect if caller_of(request).sees_private else ""}
    return render(request, "agents/overview.html", context)


@state_page
def skills(request: HttpRequest, agent: Presentation) -> HttpResponse:
    search = request.GET.get("q", "").strip()
    found = [skill for skill in DRIVERS[agent.slug].skills() if skill.matches(search)]
    return render(request, "agents/skills.html", {"skills": found, "search": search})
