"""What the operator's actions do to a run, whichever agent is behind it."""

from tests.support.model import Step
from tests.support.runs import Run
from tests.support.server import wait_until


def start_parked(memory_rig, *then):
    memory_rig.model.says("Waiting.", *then)
    memory_rig.model.judges("wait", "done")
    run = Run.start(memory_rig)
    run.reaches("waiting")
    return run


def test_send_back_continues_with_the_note(memory_rig):
    memory_rig.model.says("First draft.", "Second draft.")
    run = Run.start(memory_rig)
    run.reaches("review")

    assert run.post("message", text="Add a map").json()["run"]["state"] == "running"

    assert run.reaches("review")["summary"] == "First draft.\n\n---\n\nSecond draft."
    assert all(said in memory_rig.model.asked[1].text for said in ("First draft.", "Add a map"))


def test_message_that_a_parked_run_has_not_answered_is_sent_again_after_a_pause(memory_rig):
    run = start_parked(memory_rig, Step("Never said", holds=(0,)), "Finished.")
    run.post("message", text="Use the old map")
    wait_until(lambda: len(memory_rig.model.asked) == 2)
    assert run.post("pause").json()["run"]["state"] == "paused"

    run.post("resume")

    run.reaches("review")
    assert "Use the old map" in memory_rig.model.asked[-1].messages[-1][1]


def test_message_that_a_parked_run_has_answered_is_not_sent_again_after_a_pause(memory_rig):
    run = start_parked(memory_rig, Step(shell="touch heard; sleep 120"), "Finished.")
    run.post("message", text="Use the old map")
    wait_until((memory_rig.workspace / "heard").exists)
    assert run.post("pause").json()["run"]["state"] == "paused"

    run.post("resume")

    run.reaches("review")
    assert memory_rig.model.asked[-1].text.count("Use the old map") == 1


def test_parked_run_can_go_straight_to_its_checks(memory_rig):
    run = start_parked(memory_rig)

    run.post("check")

    assert run.reaches("review")["summary"] == "Waiting."
