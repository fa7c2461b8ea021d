"""Random edits by the agent and the operator lose nothing of the operator's. Each seed is one story."""

import os
import random
import re
import shutil
from contextlib import suppress
from itertools import count

import pytest

from tests.support.documents import fill
from tests.support.folders import commit_all, contents
from tests.support.model import Step
from tests.support.runs import Run
from tests.support.server import wait_until

NAMES = ["a.txt", "b.md", "-rf", "two words", "né.txt", "new\nline", ":(glob)*", 'quo"te\\', "x.log", "d", "e", "~run"]
NAMES.append(os.fsdecode(b"latin-\xe9"))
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


def edit_at_random(folder, rng, times):
    for _ in range(times):
        files = [folder / path for path, content in sorted(contents(folder, with_git=False).items()) if content]
        fresh = folder.joinpath(*rng.choices(["d", "e", "two words"], k=rng.randrange(3)), rng.choice(NAMES))
        # Some edits are impossible, such as a new file below another.
        with suppress(OSError):
            fresh.parent.mkdir(parents=True, exist_ok=True)
            old = rng.choice([path for path in files if path.name != ".gitignore"] or [fresh])
            rng.choice(EDITS)(rng, old, fresh)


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
    file_becomes_folder,
    folder_becomes_file,
    lambda rng, old, fresh: old.unlink(),
    lambda rng, old, fresh: old.chmod(old.stat().st_mode ^ 0o111),
    lambda rng, old, fresh: fresh.symlink_to(f"nowhere-{mark().decode()}"),
]


@pytest.fixture
def rng(seed, workspace, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    rng = random.Random(seed)
    for name in ("a.txt", "b.md", "né.txt"):
        add_text(rng, None, workspace / name)
    edit_at_random(workspace, rng, 8)
    if seed % 2:
        commit_all(workspace)
        edit_at_random(workspace, rng, 2)
    return rng


def run_that_edits(rig, rng, place):
    rig.model.says(step := Step("All done", holds=(1,)), "Left as it is.")
    run = Run.start(rig, place=place)
    wait_until(lambda: rig.model.asked)
    found = contents(folder := run.copy if place == "copy" else rig.workspace, with_git=False)
    edit_at_random(folder, rng, 5)
    step.release()
    run.reaches("review")
    return run, found


def went_through(run, action):
    """A clash is a right answer too, if it writes nothing."""
    before, response = contents(run.rig.workspace), run.post(action)
    if response.status_code != 200:
        assert (response.json()["code"], contents(run.rig.workspace)) == ("conflict", before)
    return response.status_code == 200


def test_accept_keeps_both_sides_and_undo_restores_the_folder(memory_rig, workspace, rng):
    fill(workspace, {".gitignore": "*.log\n", "private.log": mark()})
    run, found = run_that_edits(memory_rig, rng, "copy")
    at_start, in_copy = contents(workspace), contents(run.copy, with_git=False)
    # A file that git tracks is copied even if its name is ignored.
    copied, left = marks_in(found), marks_in(without_ignored(in_copy))
    edit_at_random(workspace, rng, rng.randrange(5))
    before = contents(workspace)

    if went_through(run, "accept"):
        after = contents(workspace)
        assert marks_in(before) - marks_in(after) <= copied - left, "It lost what the agent had not removed."
        assert left - marks_in(at_start) <= marks_in(after), "It lost the agent's work."
        run.must("undo")
    else:
        run.must("update")
        run.reaches("review")
        run.must("reject")

    assert contents(workspace) == before


@pytest.mark.parametrize("ending", [["reject"], ["accept", "undo"]], ids="-".join)
def test_taking_back_a_run_in_the_folder_keeps_what_the_operator_did_since(memory_rig, workspace, rng, ending):
    at_start = contents(workspace)
    run, _ = run_that_edits(memory_rig, rng, "folder")
    in_review = contents(workspace)
    for action in ending[:-1]:
        run.must(action)
    edit_at_random(workspace, rng, rng.randrange(3))
    edited = contents(workspace)

    if went_through(run, ending[-1]):
        removed_by_operator = marks_in(in_review) - marks_in(edited)
        added_by_operator = marks_in(edited) - marks_in(in_review)
        assert marks_in(contents(workspace)) >= (marks_in(at_start) - removed_by_operator) | added_by_operator
        assert edited != in_review or contents(workspace) == at_start
    else:
        assert edited != in_review
