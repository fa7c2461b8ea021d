from collections.abc import Iterator
from typing import Any

from django.apps import AppConfig, apps
from django.conf import settings
from django.core import checks
from django.db.models.signals import pre_migrate
from django.urls import register_converter
from django.utils.module_loading import autodiscover_modules

from agents.presentation import AgentConverter
from config.server.database import back_up_before_migrating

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
        # pre_migrate is sent once for each app that has models, and one backup is enough.
        pre_migrate.connect(back_up_before_migrating, sender=apps.get_app_config("missions"))
        autodiscover_modules("receivers")
        register_converter(AgentConverter, "agent")
