import os
import sys
from importlib.metadata import version

import django
from django.core.management import BaseCommand, ManagementUtility, load_command_class

from core.processes import family

COMMANDS = ("install", "open", "do", "serve", "status", "tick", "token", "lock", "doctor", "mcp", "uninstall")
# Every other command acts as the operator, or can reach their data. The last four only look at the code and schema.
OPEN_TO_AGENTS = ("status", "mcp", "doctor", "help", "check", "makemigrations", "showmigrations", "sqlmigrate")
REFUSAL = (
    "Only the operator may run `{command}`, and this process belongs to an agent or a check that Mission Control "
    "started. If a goal is ready, report it instead: use the MCP tool `report_goal`, or say so in your reply."
)


class _CommandLine(ManagementUtility):
    def fetch_command(self, subcommand: str) -> BaseCommand:
        command = super().fetch_command(subcommand)
        # For `help tick`, the subcommand that is fetched is not the one that runs.
        if self.argv[1] not in OPEN_TO_AGENTS and family.includes_this_process():
            sys.exit(REFUSAL.format(command=subcommand))
        return command


def main() -> None:
    # Not setdefault: a value left over from another project must not replace the gate's settings.
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    match sys.argv[1:]:
        case ["--version" | "version"]:
            sys.stdout.write(f"{version('mission-control')}\n")
        case [] | ["--help" | "-h" | "help"]:
            sys.stdout.write(_overview())
        case _:
            _CommandLine(sys.argv).execute()


def _overview() -> str:
    django.setup()
    lines = [f"  {name:11}{load_command_class('config', name).help}\n" for name in COMMANDS]
    return f"Usage: mission-control COMMAND\n\n{''.join(lines)}\n`help --commands` lists Django's commands too.\n"
