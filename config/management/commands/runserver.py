import re
from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from config.management.commands import serve


class Command(serve.Command):
    help = "The same as serve. Django's own development server would have no gate."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("addrport", nargs="?", help="A port, or 127.0.0.1:port.")
        parser.add_argument("--noreload", action="store_true", help="Accepted; it never reloads.")

    def handle(self, *args: Any, **options: Any) -> None:
        if address := options["addrport"]:
            match = re.fullmatch(r"(?:(?:127\.0\.0\.1|localhost):)?([0-9]{1,5})", address)
            if not match:
                raise CommandError("Mission Control listens on 127.0.0.1 only. Give just a port.")
            options["port"] = int(match[1])
        super().handle(*args, **options)
