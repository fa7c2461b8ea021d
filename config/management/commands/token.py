from typing import Any

from django.core.management import BaseCommand

from config.server.instance import running_server


class Command(BaseCommand):
    help = "Print the running server's token, for the X-Claude-OS-Token header."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> str:
        return running_server().token
