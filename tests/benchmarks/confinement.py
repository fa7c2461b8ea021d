"""What confinement adds to a check, from working out its rules to the command's end."""

import asyncio
import os
from unittest.mock import patch

from tests.benchmarks.rows import Row, median_milliseconds
from tests.support.documents import fill
from tests.support.folders import commit_all

ROUNDS = 60
TARGETS = {"bubblewrap": 25, "Landlock": 100}
# A home folder as people have one. Landlock needs a rule for each neighbour of what is hidden.
HOME = {
    **{f"{parent}/entry-{number}/file": "" for parent in (".", ".config", ".local/share") for number in range(100)},
    **dict.fromkeys((".ssh/key", ".aws/key", ".gnupg/key", ".netrc", ".config/gh/key", "project/code.py"), ""),
}


def measure(folder):
    fill(folder, HOME)
    commit_all(folder / "project")
    scratch = {"HOME": str(folder), "MISSION_CONTROL_HOME": "", "HERMES_HOME": "", "XDG_DATA_HOME": ""}
    with patch.dict(os.environ, scratch, DJANGO_SETTINGS_MODULE="config.settings"):
        yield from rows(folder / "project")


def rows(project):
    """It imports the product only now, so that the settings are those of the scratch home."""
    import django

    django.setup()
    from core.confinement import methods
    from runs.models import Run
    from runs.places.choice import copy_name, place_of
    from runs.verifying.commands import run_command

    def checking(*, confined):
        run = Run(workspace=str(project), place=Run.Place.COPY)
        run.surroundings.confined = confined
        runner.run(copy_name(run))
        runner.run(place_of(run).make_room())

        def check():
            assert runner.run(run_command("true", place_of(run))).passed

        return check

    with asyncio.Runner() as runner:
        for method in filter(methods.passes_probe, (methods.BUBBLEWRAP, methods.LANDLOCK)):
            with patch.object(methods, "method_here", return_value=method):
                confined, plain = median_milliseconds(checking(confined=True), checking(confined=False), rounds=ROUNDS)
            added, most = confined - plain, TARGETS[method.name]
            figure = f"What {method.name} adds to a check"
            yield Row(figure, f"{added:.0f} ms", f"unconfined {plain:.0f} ms", f"under {most} ms", added < most)
