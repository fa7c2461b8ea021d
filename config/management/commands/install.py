from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from config.installing import installation
from config.installing.base import File, System
from config.installing.launch import Launch, launch_from_this_shell, variables_left_behind
from config.management.asking import ask_to_go_ahead
from config.server.instance import DEFAULT_PORT


class Command(BaseCommand):
    help = "Start Mission Control now and at each login, and add it to the applications menu."
    requires_system_checks = ["environment"]

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=DEFAULT_PORT)
        parser.add_argument("--yes", action="store_true", help="Do not ask first.")

    def handle(self, *args: Any, port: int, yes: bool, **options: Any) -> str:
        system = installation.this_system()
        system.check()
        installation.check_port(port)
        launch = launch_from_this_shell(port)
        files = system.files(launch)
        self.stdout.write("\n".join(_plan(system, launch, files)))
        if not yes:
            ask_to_go_ahead()
        installation.install(system, files)
        if installation.server_if_running():
            return (
                "Installed. The server that you started yourself is still running.\n"
                "Stop that one, and then open Mission Control from your applications menu."
            )
        server = installation.start(system)
        return (
            f"Installed. Mission Control is running at {server.origin}\n"
            f"Open it from your applications menu, or with `{settings.COMMAND} open`."
        )


def _plan(system: System, launch: Launch, files: dict[Path, File]) -> Iterator[str]:
    yield "This will write:"
    for path, file in files.items():
        yield f"  {path} ({file.purpose})"
    if backup := installation.backup_for(system, files):
        yield f"  {backup} (a copy of the service file that is replaced)"
    yield f"\nNow and at each login, {launch.program} will serve on port {launch.port}."
    yield "Admin mode will be on, so it can make changes and start agents. It keeps these settings:"
    for name, value in launch.environment.items():
        yield f"  {name}={value}"
    if names := variables_left_behind():
        yield f"\nIt will not have {', '.join(names)}. If an agent needs one, put it in that agent's own settings."
    if system.is_installed():
        yield "\nThe installed server will be stopped and started again."
    yield "\n"
