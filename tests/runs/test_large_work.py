"""The limits are on the folder that a run begins with. What it makes, and what comes later, has none."""

from dataclasses import replace

import pytest

from runs.copies import survey
from runs.limits import RUN_LIMITS
from tests.support.documents import fill
from tests.support.folders import contents, names_in
from tests.support.plans import make_goal, make_plan
from tests.support.runs import Run

MANY_FILES = "for n in $(seq 10); do echo $n > made-$n; done"


@pytest.fixture(autouse=True)
def small_limits(monkeypatch):
    monkeypatch.setattr(survey, "RUN_LIMITS", replace(RUN_LIMITS, folder_files=5, file_bytes=1000))


def test_large_deliverable_arrives_and_can_be_undone(memory_rig, workspace):
    memory_rig.server.post("create", make_plan(mini_goals=[make_goal(deliverables=["film.mp4"])]))
    run = Run.reviewed(memory_rig, "head -c 5000 /dev/urandom > film.mp4")
    film = (run.copy / "film.mp4").read_bytes()

    run.must("accept")
    assert (workspace / "film.mp4").read_bytes() == film

    run.must("undo")
    assert contents(workspace) == {}
    assert run.file("film.mp4").content == film


def test_parts_that_are_joined_into_a_large_file_arrive_as_that(memory_rig, workspace):
    fill(workspace, {"parts/1": "a" * 800, "parts/2": "b" * 800})

    Run.reviewed(memory_rig, "cat parts/* > whole; rm -r parts").must("accept")

    assert names_in(workspace) == ["whole"]
    assert (workspace / "whole").read_text() == "a" * 800 + "b" * 800


def test_reject_of_a_run_that_overfilled_its_folder_takes_back_only_its_own(memory_rig, workspace):
    fill(workspace, {"mine": "first"})
    run = Run.reviewed(memory_rig, MANY_FILES, place="folder")
    fill(workspace, {"mine": "later", "also mine": "new"})

    run.must("reject")

    assert {path.name: path.read_text() for path in workspace.iterdir()} == {"mine": "later", "also mine": "new"}


def test_large_file_of_the_operators_that_the_agent_moved_survives_reject(memory_rig, workspace):
    fill(workspace, {"film": "x" * 2000})

    Run.reviewed(memory_rig, "mv film moved", place="folder").must("reject")

    assert (workspace / "moved").read_text() == "x" * 2000


def test_accept_and_undo_work_once_the_copy_and_the_folder_have_outgrown_the_limit(memory_rig, workspace):
    run = Run.reviewed(memory_rig, MANY_FILES)
    fill(workspace, {f"mine-{number}": "mine" for number in range(10)})
    before = contents(workspace)

    run.must("accept")
    assert len(contents(workspace)) == 20

    run.must("undo")
    assert contents(workspace) == before
