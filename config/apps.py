from collections.abc import Iterator
from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.core import checks
from django.urls import register_converter

from agents.presentation import AgentConverter
from core import slots

_TIMEOUTS = ("START_TIMEOUT", "SILENCE_TIMEOUT", "ANSWER_TIMEOUT", "IDLE_TIMEOUT", "CHECK_TIMEOUT")


def check_environment(**kwargs: Any) -> Iterator[checks.Error]:
    if settings.HERMES_TRANSPORT not in ("auto", "cli"):
        yield checks.Error("MISSION_CONTROL_HERMES_TRANSPORT is not understood.", hint="Set it to auto or cli.")
    for name in _TIMEOUTS:
        if getattr(settings, name) <= 0:
            yield checks.Error(f"MISSION_CONTROL_{name} is not understood.", hint="Give a number of seconds above 0.")


class ProjectConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        checks.register(check_environment, "environment")
        slots.fill("header", "config/_header.html")
        register_converter(AgentConverter, "agent")
