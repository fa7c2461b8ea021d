from typing import Any

from django.core.management import BaseCommand


class Command(BaseCommand):
    help = "Serve the mission to an agent over MCP, on stdio."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        # Imported here, because `help` loads every command and the SDK is slow to load.
        from config.mcp_server import server

        server.run()
