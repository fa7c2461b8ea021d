import sys


class Clock:
    """Gives a `program` that is Mission Control with its date moved on by some days."""

    def __init__(self, folder):
        self._file, self.program = folder / "days-ahead", folder / "mission-control"
        self.move_to_day(0)
        self.program.write_text(
            f"""#!{sys.executable}
from datetime import timedelta
from pathlib import Path
from django.utils import timezone

real_now = timezone.now
timezone.now = lambda: real_now() + timedelta(days=int(Path({str(self._file)!r}).read_text()))

from config.cli import main

main()
"""
        )
        self.program.chmod(0o755)

    def move_to_day(self, days):
        staged = self._file.with_suffix(".new")
        staged.write_text(str(days))
        staged.replace(self._file)
