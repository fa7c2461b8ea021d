"""Runs the examiner on the cases, with your own agent and at your cost. It touches none of your missions or runs."""

import argparse
import asyncio
import os
import tempfile
from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command

from tests.examining import code_cases, document_cases

CASES = {case.name: case for case in (*code_cases.CASES, *document_cases.CASES)}


def set_up_django(folder):
    (folder / "state").mkdir()
    os.environ |= {"DJANGO_SETTINGS_MODULE": "config.settings", "MISSION_CONTROL_HOME": str(folder / "state")}
    # Hermes needs its own home, which is where the real file lies.
    settings.MISSIONS_FILE = folder / "missions.json"
    django.setup()
    call_command("migrate", verbosity=0)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--agent", choices=("hermes", "claude-code"), default="claude-code")
    parser.add_argument("--model", default="")
    parser.add_argument("--case", action="append", choices=CASES, help="Only this one. It can be given again.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="examine-") as name:
        folder = Path(name).resolve()
        set_up_django(folder)
        from tests.examining.measuring import measure

        cases = [CASES[name] for name in options.case or CASES]
        asyncio.run(measure(cases, folder, agent=options.agent, model=options.model))


if __name__ == "__main__":
    main()
