"""What was made from other work is made again when that work changes."""

import html
import re
import shlex

import pytest

from tests.support.autopilot import Piloted, writing
from tests.support.model import Step
from tests.support.plans import make_goal, make_plan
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


def waiting_for(signal):
    return f"until test -e {shlex.quote(str(signal))}; do sleep 0.05; done"


def test_a_source_that_is_edited_during_the_set_up_has_it_redone(rig, tmp_path):
    mission = Piloted(rig, {1: [], 2: [1]})
    mission.crew.first(1, writing(1, "echo old > 1.txt"))
    mission.crew.first(2, writing(2, BUILD), "Done.", writing(2, BUILD))
    mission.start(setup=f"if test -e 1.txt; then touch {tmp_path}/begun; {waiting_for(tmp_path / 'go')}; fi")
    wait_until((tmp_path / "begun").exists, timeout=60)

    (source := mission.reaches(1, "review")).must("edit", path="1.txt", text="new\n")
    source.reaches("review")
    (tmp_path / "go").touch()

    assert mission.rests() == ["review", "review"]
    assert mission.reaches(2, "review").file("2.txt").text == "new\n"


def test_a_source_that_is_undone_during_the_set_up_marks_a_run_that_was_started_by_hand(rig, tmp_path):
    (source := Run.reviewed(rig, "echo old > 1.txt")).must("accept")
    rig.model.says(Step(shell=BUILD), "Done.")
    built = Run.start(rig, goal=3, place="copy", setup=waiting_for(tmp_path / "go"))

    source.must("undo")
    (tmp_path / "go").touch()

    built.reaches("review")
    assert "has been undone since" in built.warnings[OLDER]


def test_the_agent_sees_the_change_even_after_an_accept_that_failed(rig):
    (source := Run.reviewed(rig, "echo old > 1.txt")).must("accept")
    built = Run.reviewed(rig, BUILD, goal=3, checks=["cmp 1.txt 2.txt"])
    source.must("undo")
    Run.reviewed(rig, "echo new > 1.txt").must("accept")
    assert built.post("accept", confirm=True).status_code == 202
    built.reaches("review")
    rig.model.says(Step(shell=BUILD), "Rebuilt.")

    built.must("update")

    built.reaches("review")
    assert "> -old\n> +new" in rig.model.asked[-2].last


def test_a_long_list_of_changed_files_says_that_it_is_cut(rig):
    (source := Run.reviewed(rig, "touch $(seq 65)")).must("accept")
    built = Run.reviewed(rig, "touch index", goal=3)
    source.must("undo")

    built.must("update")

    built.reaches("review")
    assert "(and 5 more)" in rig.model.asked[-1].last


@pytest.mark.parametrize("ruling", ["done", "continue"])
def test_the_operator_is_asked_when_the_goal_cannot_be_met_without_what_was_undone(rig, ruling):
    source, built = accepted_pair(rig)
    source.must("undo")
    rig.model.says("CANNOT BE MET: 1.txt is gone.", "Done.")
    rig.model.judges(ruling, "done")

    built.must("update")

    assert built.reaches("paused")["reason"] == "The agent says that the goal cannot be met: 1.txt is gone."
    built.must("resume")
    built.reaches("review")


def test_an_attended_goal_is_not_repeated_in_one_click(rig):
    rig.server.post("create", make_plan(mini_goals=[make_goal(1), make_goal(2), make_goal(3, attended=True)]))
    source, sent = accepted_pair(rig)
    sent.must("accept")
    source.must("undo")

    refused = sent.post("refresh")

    assert refused.status_code == 409
    assert "acts outside the folder" in refused.json()["error"]
    for page in (sent.page(), rig.server.operator.get("/agents/hermes/mission").text):
        link = re.search(r'href="([^"]+)"\s*>Run it again', page)
        assert "acts outside the folder" in rig.server.operator.get(html.unescape(link[1])).text
        assert f"{sent.id}/refresh" not in page
