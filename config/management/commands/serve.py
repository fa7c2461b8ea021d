import asyncio
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from config.gate import credentials
from config.server import database, instance, launcher, lifecycle
from config.server.listener import HOST, listen
from config.server.watcher import watching
from missions.document import Store
from missions.signals import file_changed


class Command(BaseCommand):
    help = "Serve Mission Control on 127.0.0.1, and open it in the browser."
    # Django's other checks look only at the code, and the tests run those.
    requires_system_checks = ["environment"]

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=instance.DEFAULT_PORT, help="0 picks a free one.")
        parser.add_argument("--no-browser", action="store_true", help="Only print the unlock link.")

    def handle(self, *args: Any, port: int, no_browser: bool, **options: Any) -> None:
        if not 0 <= port <= 65535:
            raise CommandError("Choose a port from 0 to 65535.")

        def announce(real_port: int) -> None:
            instance.publish(real_port)
            origin = f"http://{HOST}:{real_port}"
            self._print_welcome(origin)
            if not no_browser:
                launcher.open_browser(origin)

        with instance.claim_state_folder():
            with database.explaining_faults():
                database.prepare()
                asyncio.run(lifecycle.recover())
            if not credentials.browser_secret_file().exists():
                credentials.browsers_lock()
            from config.asgi import application

            with watching([settings.MISSIONS_FILE, credentials.browser_secret_file()], _on_file_change):
                listen(
                    application, port=port, on_ready=announce, on_start=lifecycle.warm_up, on_stop=lifecycle.wind_down
                )

    def _print_welcome(self, origin: str) -> None:
        admin = (
            "Admin mode is on: changes are allowed."
            if settings.ADMIN_MODE
            else "Admin mode is off: the board is read-only. Set HERMES_DASHBOARD_ADMIN=1 to allow changes."
        )
        self.stdout.write(
            f"Mission Control is running. Ctrl-C stops it.\n{admin}\n"
            f"Unlock a browser with this link:\n\n    {origin}/unlock?token={credentials.OPERATOR_TOKEN}\n\n"
        )
        self.stdout.flush()


def _on_file_change() -> None:
    file_changed.send_robust(Store)
