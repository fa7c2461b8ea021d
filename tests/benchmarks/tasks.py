"""From a task's click to its model's first request, on the real agents, beside the same for a goal's run."""

import statistics
import time
from dataclasses import replace

from tests.benchmarks.autopilot import fresh_mission
from tests.benchmarks.rows import Row
from tests.support.documents import fill
from tests.support.rig import Programs, running_rig
from tests.support.runs import Run
from tests.support.server import wait_until
from tests.support.tasks import Task

ROUNDS = 7


def measure(folder):
    with running_rig(folder / "rig", Programs.REAL) as rig:
        for agent in ("hermes", "claude-code"):
            fill(workspace := folder / agent, {f"letters/{n}.md": f"{n}\n" * 2000 for n in range(100)})
            one = replace(rig, agent=agent, workspace=workspace)
            one.health()
            rounds = [(until_asked(one, start_a_task), until_asked(one, start_a_goal)) for _ in range(ROUNDS)]
            task, goal = map(statistics.median, zip(*rounds, strict=True))
            measured, baseline = f"{task:.2f} s ({task / goal:.2f}x)", f"a goal's run {goal:.2f} s"
            yield Row(f"A task's model is asked, {agent}", measured, baseline, "at most 1.2x", task <= 1.2 * goal)


def start_a_task(rig):
    return Task.make(rig).run


def start_a_goal(rig):
    return Run.start(rig, yolo=False, permissions="edits", place="copy")


def until_asked(rig, start):
    fresh_mission(rig, {1: []})
    began = time.time()
    run = start(rig)
    wait_until(lambda: rig.model.asked, timeout=120)
    seconds = time.time() - began
    run.reaches("review")
    return seconds
