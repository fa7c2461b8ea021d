import sys
from typing import Any

from django.core.management import BaseCommand, CommandError

from config.installing import installation
from config.server import launcher
from config.server.instance import RunningServer


class Command(BaseCommand):
    help = "Open Mission Control in the browser, unlocked. If it is installed and stopped, start it first."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> str:
        try:
            server = installation.server_if_running() or _start_installed()
        except CommandError as error:
            # From the applications menu, there is no terminal in which to read the error.
            if not sys.stderr.isatty():
                launcher.show_problem(str(error))
            raise
        if not launcher.open_unlocked(server.origin, server.token):
            raise CommandError(f"No browser was found. Open {server.origin} yourself.")
        return f"Opened {server.origin}"


def _start_installed() -> RunningServer:
    system = installation.this_system()
    if not system.is_installed():
        raise installation.not_running()
    return installation.start(system)
