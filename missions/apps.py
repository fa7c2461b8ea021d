from django.apps import AppConfig

from core import slots


class MissionsConfig(AppConfig):
    name = "missions"

    def ready(self) -> None:
        from missions import receivers  # noqa: F401

        slots.fill("after-reply", "missions/slots/_after_reply.html")
