"""Hermes parked on a process, from which it does not wake by itself."""

import re

import pytest

from tests.support.model import Step
from tests.support.runs import Run


@pytest.mark.only("hermes")
@pytest.mark.parametrize(("field", "pattern"), [("wait_on_pid", r'"pid": (\d+)'), ("wait_on_session", r"(proc_\w+)")])
def test_run_that_waits_on_a_process_goes_on_when_it_ends(rig, field, pattern):
    (rig.workspace / "build.sh").write_text("until test -f go; do sleep 0.1; done")
    rig.model.says(Step(tool=("terminal", {"command": "sh build.sh", "background": True})), "Waiting.", "Finished.")
    rig.model.judges(lambda: {field: re.search(pattern, rig.model.asked[-1].last)[1]}, "done")
    run = Run.start(rig)
    assert run.reaches("waiting")["turns"] == 1

    (rig.workspace / "go").touch()

    assert run.leaves("waiting").reaches("review")["turns"] == 2
