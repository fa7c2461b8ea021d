import os
import sys
from importlib.metadata import version

import django
from django.core.management import execute_from_command_line, load_command_class

from config.server import lean

COMMANDS = ("serve", "status", "tick", "token", "lock", "doctor", "mcp")


def main() -> None:
    # Not setdefault: a value left over from another project must not replace the gate's settings.
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    match sys.argv[1:]:
        case ["--version" | "version"]:
            sys.stdout.write(f"{version('mission-control')}\n")
        case [] | ["--help" | "-h" | "help"]:
            sys.stdout.write(_overview())
        case ["serve" | "runserver", *_]:
            lean.begin()
            execute_from_command_line(sys.argv)
        case _:
            execute_from_command_line(sys.argv)


def _overview() -> str:
    django.setup()
    lines = [f"  {name:8}{load_command_class('config', name).help}\n" for name in COMMANDS]
    return f"Usage: mission-control COMMAND\n\n{''.join(lines)}\n`help --commands` lists Django's commands too.\n"
