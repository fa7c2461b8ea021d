from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from config.installing import installation
from config.management.asking import ask_to_go_ahead


class Command(BaseCommand):
    help = "Stop starting at login, and leave the applications menu. Your data stays."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--yes", action="store_true", help="Do not ask first.")

    def handle(self, *args: Any, yes: bool, **options: Any) -> str:
        system = installation.this_system()
        present = [f"  {path}" for path in system.paths if path.exists()]
        if not present:
            return "Mission Control is not set to start at login, so there is nothing to remove."
        self.stdout.write("\n".join(["This will stop the installed server, and remove:", *present]))
        if not yes:
            ask_to_go_ahead()
        installation.uninstall(system)
        return f"Removed. Your missions are still in {settings.MISSIONS_FILE}, and the rest in {settings.STATE_DIR}."
