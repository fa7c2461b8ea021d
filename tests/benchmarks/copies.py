"""Copies, Accept and the review, in the real server, beside `git worktree add` on the same repository."""

import os
import random
import statistics
import time
from dataclasses import replace
from datetime import datetime

from tests.benchmarks.rows import Row
from tests.support.documents import fill
from tests.support.folders import commit_all, shell
from tests.support.model import Step
from tests.support.rig import Programs, running_rig
from tests.support.runs import Run
from tests.support.server import wait_until

ROUNDS = 7
TEN_EDITS = "for file in package_0/*_?.py; do echo changed >> $file; done"


def measure(folder):
    with running_rig(folder / "rig", Programs.STAND_INS) as rig:
        rig = replace(rig, agent="claude-code")
        small, large = (timings(replace(rig, workspace=repository(folder / str(n), n))) for n in (500, 5000))
        many = Run.reviewed(replace(rig, workspace=folder / "500"), "sed -i '1~9s/$/ + 1/' */*.py")
        assert many.read()["changes"]["total"] == 500
        page = len(many.page().encode())
    worktree = f"`git worktree add` {large['worktree']:,.0f} ms"
    for figure, name, most in (("A copy of 5,000 files is ready", "copy", 2), ("Accepting ten of them", "accept", 1)):
        ratio = large[name] / large["worktree"]
        yield Row(figure, f"{large[name]:,.0f} ms ({ratio:.1f}x)", worktree, f"under {most}x", ratio < most)
    for figure, name in (("That copy, beside a tenth of the files", "copy"), ("The same for that Accept", "accept")):
        ratio = large[name] / small[name]
        yield Row(figure, f"{ratio:.1f}x", f"500 files {small[name]:,.0f} ms", "at most 12x", ratio <= 12)
    yield Row("The review of 500 changed files", f"{page / 1000:.0f} KB", "", "under 150 KB", page < 150_000)


def repository(folder, count):
    """Files of about 14 KB, fifty to a folder."""
    rng = random.Random(count)
    lines = [f"value_{rng.getrandbits(40):x} = compute({rng.random()})\n" for _ in range(20_000)]
    fill(folder, {f"package_{n // 50}/module_{n}.py": "".join(rng.choices(lines, k=300)) for n in range(count)})
    commit_all(folder)
    shell("git gc -q", folder)
    return folder


def timings(rig):
    """Medians in milliseconds. The first round takes the folder's first snapshot, and is not counted."""
    rounds = [one_round(rig) for _ in range(1 + ROUNDS)][1:]
    return {name: statistics.median(taken[name] for taken in rounds) * 1000 for name in rounds[0]}


def one_round(rig):
    worktree = timed(lambda: shell("git worktree add -q --detach ../worktree", rig.workspace))
    shell("git worktree remove ../worktree", rig.workspace)
    rig.model.says(Step(shell=TEN_EDITS), "Done.")
    os.sync()
    started = time.time()
    run = Run.start(rig, place="copy")
    # Nothing is asked of the server meanwhile. The agent's turn is stored once the copy is ready for it.
    time.sleep(5)
    assert run.reaches("review")["changes"]["total"] == 10
    [(turn_began,)] = rig.server.sql("SELECT max(started_at) FROM chat_turn")
    ready = datetime.fromisoformat(f"{turn_began}Z").timestamp() - started
    accept = timed(lambda: run.must("accept"))
    run.must("undo")
    # The copy is deleted in the background, which must not slow the next round.
    wait_until(lambda: not any(rig.server.state.glob("copies/*")))
    return {"worktree": worktree, "copy": ready, "accept": accept}


def timed(action):
    os.sync()
    start = time.perf_counter()
    action()
    return time.perf_counter() - start
