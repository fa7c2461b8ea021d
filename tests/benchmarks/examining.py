"""What one look by the examiner adds to a run, on the real agents, beside what it takes to start a run."""

import statistics
import time
from dataclasses import replace

from tests.benchmarks.autopilot import fresh_mission, seconds_in
from tests.benchmarks.rows import Row
from tests.support.documents import fill
from tests.support.folders import shell
from tests.support.rig import Programs, running_rig
from tests.support.runs import Run
from tests.support.server import wait_until

ROUNDS = 5
FILES = 1000


def measure(folder):
    with running_rig(folder / "rig", Programs.REAL) as rig:
        for agent in ("hermes", "claude-code"):
            fill(workspace := folder / agent, {f"src/{n // 50}/{n}.py": f"{n}\n" * 2000 for n in range(FILES)})
            shell(
                "git init -q && git add . && git -c user.name=a -c user.email=a@example.com commit -qm all", workspace
            )
            one = replace(rig, agent=agent, workspace=workspace)
            one.health()
            rounds = [(*timed(one, None), timed(one, {})[1]) for _ in range(ROUNDS)]
            start, plain, examined = map(statistics.median, zip(*rounds, strict=True))
            added = examined - plain
            measured = f"{added:.1f} s ({added / start:.2f}x)"
            yield Row(f"A look, {agent}", measured, f"a copy and a start {start:.1f} s", "at most 1x", added <= start)


def timed(rig, examiner):
    """The seconds until its model is first asked, and from then until it is in review."""
    fresh_mission(rig, {1: []})
    began = time.time()
    Run.start(rig, yolo=False, permissions="edits", place="copy", examiner=examiner)
    wait_until(lambda: rig.model.asked, timeout=120)
    asked = time.time()
    while not rig.server.sql("SELECT 1 FROM missions_run WHERE state = 'review'"):
        assert time.time() - began < 120
        time.sleep(0.5)
    assert bool(rig.model.examined) == (examiner is not None)
    return asked - began, seconds_in(rig, "max(updated_at)") - asked
