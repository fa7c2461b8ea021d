from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from agents.drivers import DRIVERS
from config.installing import installation
from config.server.client import call

# The answer comes once the folder has had its snapshot. Giving up early would invite a second, equal task.
PATIENCE_SECONDS = 900


class Command(BaseCommand):
    help = "Start a task in the current folder, and print its link."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("words", metavar="TEXT", nargs="+", help="What you want done.")
        parser.add_argument("--agent", choices=[driver.agent.slug for driver in DRIVERS.values()])

    def handle(self, *args: Any, words: list[str], agent: str | None, **options: Any) -> str:
        if (server := installation.server_if_running()) is None:
            raise installation.not_running()
        body: dict[str, Any] = {"text": " ".join(words), "workspace": _current_folder(), "examiner": {}}
        if agent:
            body["agent"] = agent
        answer = call(server, "/__tasks", body, timeout=PATIENCE_SECONDS)
        return f"{server.origin}{answer['url']}"


def _current_folder() -> str:
    try:
        # The server trims quotes and spaces from the ends of a path, and the slash keeps it from the folder's name.
        return f"{Path.cwd()}/"
    except FileNotFoundError:
        raise CommandError("The current folder has been deleted. Change to another one.") from None
