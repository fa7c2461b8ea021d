from django.apps import AppConfig

from core import slots


class InboxConfig(AppConfig):
    name = "inbox"

    def ready(self) -> None:
        from inbox import receivers  # noqa: F401

        slots.fill("title", "inbox/slots/_title.html")
        slots.fill("mission-timeline", "inbox/slots/_mission_timeline.html")
        slots.fill("head", "inbox/slots/_head.html")
        slots.fill("header-needs", "inbox/slots/_header_needs.html")
