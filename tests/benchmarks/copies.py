"""Copies, Accept and the review, in the real server, beside `git worktree add` on the same repository."""

import os
import random
import shutil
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
        photos = [first_run_on_photos(replace(rig, workspace=folder / f"photos-{n}")) for n in range(3)]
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
    ready, bare = (statistics.median(column) for column in zip(*photos, strict=True))
    measured, baseline = f"{ready:.1f} s ({ready / bare:.1f}x)", f"copying and hashing them {bare:.1f} s"
    yield Row("The first copy of 600 MB of photos is ready", measured, baseline, "under 4x", ready < 4 * bare)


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
    run, ready = until_its_turn(rig, TEN_EDITS)
    assert run.read()["changes"]["total"] == 10
    accept = timed(lambda: run.must("accept"))
    run.must("undo")
    # The copy is deleted in the background, which must not slow the next round.
    wait_until(lambda: not any(rig.server.state.glob("copies/*")))
    return {"worktree": worktree, "copy": ready, "accept": accept}


def first_run_on_photos(rig):
    """150 files of 4 MB, which compress no better than photos do."""
    rig.workspace.mkdir()
    for number in range(150):
        (rig.workspace / f"IMG_{number:04}.JPG").write_bytes(os.urandom(4_000_000))
    bare = timed(lambda: shell(f"cp -r . {rig.workspace}.copy && git hash-object *", rig.workspace))
    run, ready = until_its_turn(rig, "true")
    run.must("reject")
    wait_until(lambda: not any(rig.server.state.glob("copies/*")))
    for folder in (rig.workspace, rig.workspace.with_suffix(".copy")):
        shutil.rmtree(folder)
    return ready, bare


def until_its_turn(rig, command):
    """A run in review, and the seconds until its copy was ready."""
    rig.model.says(Step(shell=command), "Done.")
    os.sync()
    started = time.time()
    run = Run.start(rig, place="copy")
    # Nothing is asked of the server meanwhile. The agent's turn is stored once the copy is ready for it.
    time.sleep(5)
    run.reaches("review")
    [(turn_began,)] = rig.server.sql("SELECT max(started_at) FROM chat_turn")
    return run, datetime.fromisoformat(f"{turn_began}Z").timestamp() - started


def timed(action):
    os.sync()
    start = time.perf_counter()
    action()
    return time.perf_counter() - start
