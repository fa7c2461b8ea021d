import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    # Not setdefault: a value left over from another project must not replace the gate's settings.
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    execute_from_command_line(sys.argv)
