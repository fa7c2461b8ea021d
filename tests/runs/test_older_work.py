"""What was made from other work is made again when that work changes."""

import pytest

from tests.support.autopilot import Piloted, writing
from tests.support.model import Step
from tests.support.runs import Run
from tests.support.server import wait_until

BUILD = "cat 1.txt > 2.txt"
OLDER = "built_on_older_work"


@pytest.fixture
def rig(memory_rig):
    return memory_rig


@pytest.fixture
def mission(rig):
    """Its second goal has built a file from the first one's, and both are in review."""
    mission = Piloted(rig, {1: [], 2: [1]})
    mission.crew.first(1, writing(1, "echo old > 1.txt; touch extra"))
    mission.crew.first(2, writing(2, BUILD))
    assert mission.start().rests() == ["review", "review"]
    return mission


def accepted_pair(rig):
    source = Run.reviewed(rig, "echo old > 1.txt")
    source.must("accept")
    built = Run.reviewed(rig, BUILD, goal=3)
    return source, built


def test_the_operators_edit_has_it_redone_and_the_agent_sees_the_change(mission):
    mission.crew.first(2, writing(2, BUILD))

    mission.reaches(1, "review").must("edit", path="1.txt", text="new\n")

    wait_until(lambda: mission.runs_of(2)[0]["turns"] == 2)
    built = mission.reaches(2, "review")
    assert built.file("2.txt").text == "new\n"
    assert "> -old\n> +new" in mission.crew.asked(2)[2].last
    assert OLDER not in built.warnings


def test_a_partial_accept_has_it_redone(mission):
    mission.reaches(1, "review").post("accept", paths=["1.txt"]).raise_for_status()

    wait_until(lambda: mission.runs_of(2)[0]["turns"] == 2)
    assert "extra (deleted)" in mission.crew.asked(2)[2].last


def test_a_plain_accept_pays_no_agent_even_after_an_edit_in_the_folder(mission, rig):
    (rig.workspace / "notes.md").write_text("Mine")

    mission.reaches(1, "review").post("accept").raise_for_status()

    assert mission.rests() == ["accepted", "review"]
    assert mission.runs_of(2)[0]["turns"] == 1
    assert OLDER not in mission.reaches(2, "review").warnings


def test_one_click_on_the_stack_does_not_take_what_was_made_from_a_file_that_is_left_out(mission):
    mission.tell("pause")
    mission.reaches(1, "review").must("tick-file", path="extra", ticked=False)

    refused = mission.reaches(2, "review").post("accept", confirm=True)

    assert refused.status_code == 409
    assert "Bring it up to date" in refused.json()["error"]
    assert mission.ticked == [1]


def test_a_result_in_review_is_marked_when_its_source_is_undone(rig):
    source, built = accepted_pair(rig)

    source.must("undo")

    assert "has been undone since" in built.warnings[OLDER]
    assert built.post("accept").json()["code"] == "confirmation_required"
    built.must("update")
    built.reaches("review")
    assert '"Finish step 1" was undone' in rig.model.asked[-1].last
    assert OLDER not in built.warnings


def test_an_accepted_goal_is_marked_and_one_click_refreshes_it(rig):
    source, built = accepted_pair(rig)
    built.must("accept")
    assert built.post("refresh").status_code == 409
    source.must("undo")
    Run.reviewed(rig, "echo new > 1.txt").must("accept")
    assert "is built on older work" in rig.server.operator.get("/agents/hermes/mission").text
    assert OLDER in built.warnings

    rig.model.says(Step(shell=BUILD), "Rebuilt.")
    again = Run(rig, built.post("refresh").json()["run"]["id"])
    again.reaches("review")
    again.must("accept")

    assert "This goal was done once" in rig.model.asked[-2].last
    assert (rig.workspace / "2.txt").read_text() == "new\n"
    assert OLDER not in built.warnings
    assert "is built on older work" not in rig.server.operator.get("/agents/hermes/mission").text
    again.must("undo")
    assert built.is_ticked
    assert OLDER in built.warnings
