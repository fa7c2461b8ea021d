"""On autopilot's default terms, with the agents themselves."""

import subprocess
import sys

from tests.examining.__main__ import CASES
from tests.support.autopilot import Piloted, writing
from tests.support.examining import RIGHT_SIZE, SHORT_BY_ONE, WRONG_SIZE, found, quoting, states_in
from tests.support.model import Step
from tests.support.rig import ROOT
from tests.support.server import wait_until

USUAL = {"permissions": "edits", "examiner": {}}


def test_a_planted_fault_is_found_proved_and_repaired_and_an_invented_one_changes_nothing(rig):
    mission = Piloted(rig, {1: []})
    mission.crew.first(1, writing(1, f"touch 1.txt; {WRONG_SIZE}"), "Done.", writing(1, RIGHT_SIZE))
    invented = quoting("The licence is wrong", ("size.txt", "All rights reserved"))
    spoil = "echo saw $(cat size.txt); echo spoilt > size.txt"
    rig.model.examiner_says(Step(shell=spoil), found(SHORT_BY_ONE, invented))

    run = mission.start(**USUAL).reaches(1, "review")

    assert "saw 4099999" in rig.model.examined[1].last
    assert states_in(run) == ["fixed", "unproven"]
    assert run.file("size.txt").text == "4100000\n"
    assert run.changed == {"1.txt": "added", "size.txt": "added"}
    assert all("licence" not in request.text for request in rig.model.asked)


def test_a_wrong_figure_in_a_document_gets_its_second_look(rig):
    mission = Piloted(rig, {1: []})
    mission.crew.first(1, writing(1, "echo 164 came > 1.txt"), "Done.", writing(1, "echo 64 came > 1.txt"))
    wrong = quoting("Too many", ("1.txt", "164 came"))
    rig.model.examiner_says(found(wrong), Step(shell="cat 1.txt"), found())

    run = mission.start(**USUAL).reaches(1, "review")

    assert states_in(run) == ["fixed"]
    assert "64 came" in rig.model.examined[-1].last


def test_a_goal_that_breaks_an_accepted_one_does_not_reach_review(rig):
    mission = Piloted(rig, {1: [], 2: [1]})
    mission.crew.first(2, writing(2, "mv 1.txt 2.txt"), "Done.", "Done.")
    mission.start(**USUAL, workAhead=False).reaches(1, "review").must("accept")

    paused = mission.reaches(2, "paused").read()

    assert 'A check of "Finish step 1" failed' in paused["reason"]
    assert paused["earlierChecks"][0]["passed"] is False


def test_a_built_file_is_rebuilt_after_its_source_is_sent_back(rig):
    mission = Piloted(rig, {1: [], 2: [1]})
    mission.crew.first(1, writing(1, "echo old > 1.txt"), "Done.", writing(1, "echo new > 1.txt"))
    mission.crew.first(2, writing(2, "cat 1.txt > 2.txt"), "Done.", writing(2, "cat 1.txt > 2.txt"))
    built = mission.start(**USUAL).reaches(2, "review")

    mission.reaches(1, "review").must("send-back", text="Say new.")

    wait_until(lambda: built.read()["turns"] == 2, timeout=120)
    assert mission.reaches(2, "review").file("2.txt").text == "new\n"
    assert "Say new." in mission.crew.asked(2)[2].last


def test_the_measuring_harness_scores_what_the_examiner_proves(own_rig):
    """The model is scripted, so this says nothing about the examiner's prompt."""
    rig = own_rig(start=False)
    repaired = CASES["statement"].repaired
    path = next(iter(repaired))
    checksum = subprocess.run(["cksum"], input=repaired[path], text=True, capture_output=True, check=True).stdout
    rig.model.examiner_says(
        found({"title": "Not as it should be", "command": f"test \"$(cksum < {path})\" = '{checksum.strip()}'"}),
        found({"title": "Beside the point", "command": "false"}),
        found({"title": "On sound work", "command": "false"}),
        "No JSON.",
    )
    cases = [f"--case={name}" for name in ("statement", "grant", "sizes", "newsletter")]
    command = [sys.executable, "-m", "tests.examining", f"--agent={rig.agent}", *cases]

    printed = subprocess.run(command, env=rig.server.env, cwd=ROOT, capture_output=True, text=True, check=False)

    assert printed.stderr == ""
    assert "Faults caught: 1 of 2\nFalse alarms: 1 on the 2 sound cases" in printed.stdout
    assert "Other open findings on the faulty cases: 1\nNot examined: 1" in printed.stdout
