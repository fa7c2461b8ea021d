"""Runs that a release left in private copies can be carried on today."""

import pytest

from tests.release.opened import PINNED, opening
from tests.support.model import Step
from tests.support.runs import Run

WITH_COPIES = sorted(copies.parents[2].name for copies in PINNED.glob("*/stored/state/copies"))


@pytest.fixture(params=WITH_COPIES)
def opened_with_copies(request, tmp_path):
    """Each test has a server of its own, since all these runs share one folder."""
    with opening(PINNED / request.param, tmp_path) as opened, opened.server.logging_no_fault():
        yield opened


def run_named(opened, name):
    return Run(opened.rig, opened.ids[name])


def folder_of(opened):
    return opened.server.folder / "work" / "piloted"


def test_stack_in_review_is_accepted_from_its_top(opened_with_copies):
    top = run_named(opened_with_copies, "stacked_run")

    top.post("accept", confirm=True).raise_for_status()

    top.reaches("accepted")
    assert run_named(opened_with_copies, "foundation_run").is_ticked
    assert (folder_of(opened_with_copies) / "3.txt").read_text() == "saw 1.txt 2.txt guide.txt untouched.txt\n"


def test_paused_run_goes_on_in_its_copy(opened_with_copies):
    opened_with_copies.model.says(Step(shell="git log --format=%s > 4.txt"), "Finished.")
    run = run_named(opened_with_copies, "paused_copy_run")

    run.must("resume")

    run.leaves("queued").reaches("review")
    assert run.changed == {"4.txt": "added", "guide.txt": "changed"}
    assert run.file("4.txt").text == "First\n"


def test_accepted_run_is_undone(opened_with_copies):
    run = run_named(opened_with_copies, "undoable_run")

    run.must("undo")

    assert not run.is_ticked
    assert not (folder_of(opened_with_copies) / "1.txt").exists()
    assert (folder_of(opened_with_copies) / "guide.txt").read_text() == "committed\nuncommitted\n"
