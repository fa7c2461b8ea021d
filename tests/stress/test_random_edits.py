"""Random edits by the agent and the operator lose nothing of either's. Each seed is one story."""

import os
import random
import re
import shutil
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest

from runs.copies import survey
from runs.copies.store import SnapshotStore
from runs.limits import RUN_LIMITS
from runs.models import Run as StoredRun
from tests.support.documents import fill
from tests.support.folders import commit_all, contents
from tests.support.model import Step
from tests.support.runs import Run
from tests.support.server import wait_until

NAMES = ["a.txt", "b.md", "-rf", "two words", "né.txt", "new\nline", ":(glob)*", 'quo"te\\', "x.log", "d", "e", "~run"]
NAMES.append(os.fsdecode(b"latin-\xe9"))
LARGE = 5000
CHECK = "date +%N > junit.xml; if [ -f a.txt ]; then echo by-the-check >> a.txt; fi"
_marks = count()


def pytest_generate_tests(metafunc):
    metafunc.parametrize("seed", range(300 if metafunc.config.option.full_stress else 10))


def mark():
    """Bytes that are written once only, so that they can be found again wherever a merge has moved them."""
    return b"<%08d>" % next(_marks)


def marks_in(found):
    pieces = (content[0] if isinstance(content, tuple) else content.encode() for content in found.values() if content)
    return {one for piece in pieces for one in re.findall(rb"<\d{8}>", piece)}


def without_ignored(found):
    return {path: content for path, content in found.items() if ".log" not in path}


def edit_at_random(folder, rng, times, also=()):
    for _ in range(times):
        files = [folder / path for path, content in sorted(contents(folder, with_git=False).items()) if content]
        fresh = folder.joinpath(*rng.choices(["d", "e", "two words"], k=rng.randrange(3)), rng.choice(NAMES))
        # Some edits are impossible, such as a new file below another.
        with suppress(OSError):
            fresh.parent.mkdir(parents=True, exist_ok=True)
            old = rng.choice([path for path in files if path.name != ".gitignore"] or [fresh])
            rng.choice([*EDITS, *also])(rng, old, fresh)


def add_text(rng, old, fresh):
    line_end = rng.choice([b"\n", b"\r\n"])
    with fresh.open("xb") as file:
        file.write(b"".join(mark() + line_end for _ in range(20)))


def add_binary(rng, old, fresh):
    with fresh.open("xb") as file:
        file.write(b"\0" + mark() + rng.randbytes(50))


def insert_line(rng, old, fresh):
    lines = old.read_bytes().splitlines(keepends=True)
    lines.insert(rng.randint(0, len(lines)), mark() + b"\n")
    old.write_bytes(b"".join(lines))


def rename(rng, old, fresh):
    if not os.path.lexists(fresh):
        old.rename(fresh)


def change_case(rng, old, fresh):
    renamed = rng.choice([old, old.parent]) if old.parent.name in NAMES else old
    rename(rng, renamed, renamed.with_name(renamed.name.swapcase()))


def change_permissions(rng, old, fresh):
    if not old.is_symlink():
        old.chmod(rng.choice([0o600, 0o640, 0o666, 0o700, 0o777]))


def add_large(rng, old, fresh):
    with fresh.open("xb") as file:
        file.write(mark() + bytes(LARGE))


def file_becomes_folder(rng, old, fresh):
    old.unlink()
    old.mkdir()
    add_text(rng, old, old / "inner")


def folder_becomes_file(rng, old, fresh):
    if fresh.parent.name in NAMES:
        shutil.rmtree(fresh.parent)
        add_text(rng, old, fresh.parent)


EDITS = [
    add_text,
    add_binary,
    *[insert_line] * 4,
    rename,
    change_case,
    change_permissions,
    file_becomes_folder,
    folder_becomes_file,
    lambda rng, old, fresh: old.unlink(),
    lambda rng, old, fresh: old.chmod(old.stat().st_mode ^ 0o111),
    lambda rng, old, fresh: fresh.symlink_to(f"nowhere-{mark().decode()}"),
]


@pytest.fixture
def rng(seed, workspace, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(survey, "RUN_LIMITS", replace(RUN_LIMITS, file_bytes=LARGE))
    rng = random.Random(seed)
    for name in ("a.txt", "b.md", "né.txt"):
        add_text(rng, None, workspace / name)
    edit_at_random(workspace, rng, 8)
    if seed % 2:
        commit_all(workspace)
        edit_at_random(workspace, rng, 2)
    return rng


def run_that_edits(rig, rng, place, *, until="review", **fields):
    """Gives the run, and its place as the agent found it and as it left it."""
    rig.model.says(step := Step("All done", holds=(1,)), "Left as it is.")
    run = Run.start(rig, place=place, **fields)
    wait_until(lambda: rig.model.asked)
    folder = run.copy if place == "copy" else rig.workspace
    found = contents(folder, with_git=False)
    edit_at_random(folder, rng, 5, also=[add_large, add_large])
    left = contents(folder, with_git=False)
    if until == "review":
        step.release()
        run.reaches("review")
    else:
        run.must("stop")
    return run, found, left


def marks_that_can_be_had(run):
    """From the run's own files, and from its copy if the page says that this is kept."""
    store = SnapshotStore.of(run.rig.workspace)
    result = store[StoredRun.objects.get(pk=run.id).snapshots.result]
    stored = {path: (store.git("cat-file", "blob", entry.blob),) for path, entry in result.files.items()}
    kept = run.read()["keptCopy"]
    return marks_in(stored) | (marks_in(contents(Path(kept), with_git=False)) if kept else set())


def is_accepted(run):
    """A clash is a right answer too, if it writes nothing."""
    before = contents(run.rig.workspace)
    response = run.post("accept", confirm=True)
    if response.status_code == 409:
        assert response.json()["code"] == "conflict"
        assert contents(run.rig.workspace) == before
        return False
    run.reaches("accepted")
    return True


def test_accept_keeps_both_sides_and_undo_restores_the_folder(memory_rig, workspace, rng):
    fill(workspace, {".gitignore": "*.log\n", "private.log": mark()})
    run, found, left = run_that_edits(memory_rig, rng, "copy", checks=[CHECK])
    agents_own = marks_in(left) - marks_in(found)
    removed_by_agent = marks_in(found) - marks_in(without_ignored(left))
    edit_at_random(workspace, rng, rng.randrange(5), also=[add_large])
    before = contents(workspace)

    if is_accepted(run):
        after = contents(workspace)
        assert marks_in(before) - marks_in(after) <= removed_by_agent, "It lost what the agent had not removed."
        assert agents_own & marks_in(without_ignored(left)) <= marks_in(after), "The agent's work did not arrive."
        assert "junit.xml" not in after
        assert not any(b"by-the-check" in content[0] for content in after.values() if isinstance(content, tuple))
        run.must("undo")
    else:
        run.must("update")
        run.leaves("running").must("reject")

    assert contents(workspace) == before
    assert agents_own <= marks_that_can_be_had(run), "The agent's work is gone without a word."


def test_stop_of_a_copy_leaves_the_folder_and_keeps_the_agents_work(memory_rig, workspace, rng):
    fill(workspace, {".gitignore": "*.log\n"})
    before = contents(workspace)

    run, found, left = run_that_edits(memory_rig, rng, "copy", until="stopped")

    assert contents(workspace) == before
    assert marks_in(left) - marks_in(found) <= marks_that_can_be_had(run)


@pytest.mark.parametrize("ending", [["reject"], ["accept", "undo"], ["stop", "reject"]], ids="-".join)
def test_taking_back_a_run_in_the_folder_keeps_what_the_operator_did_since(memory_rig, workspace, rng, ending):
    at_start = contents(workspace)
    run, found, left = run_that_edits(memory_rig, rng, "folder", until="stopped" if "stop" in ending else "review")
    as_left = contents(workspace)
    if "accept" in ending:
        run.must("accept", confirm=True)
    edit_at_random(workspace, rng, rng.randrange(3))
    edited = contents(workspace)

    run.must(ending[-1], confirm=True)

    removed_by_operator = marks_in(as_left) - marks_in(edited)
    added_by_operator = marks_in(edited) - marks_in(as_left)
    assert marks_in(contents(workspace)) >= (marks_in(at_start) - removed_by_operator) | added_by_operator
    assert edited != as_left or contents(workspace) == at_start
    assert marks_in(left) - marks_in(found) <= marks_that_can_be_had(run)
