"""How each agent takes what the operator does while a run is under way."""

import pytest

from tests.support.http import refusal
from tests.support.model import Step
from tests.support.rig import Programs
from tests.support.runs import Run
from tests.support.server import wait_until


def test_message_goes_before_the_loop(rig):
    run = Run.start_held(rig, "Switched to French.")

    run.post("message", text="Write it in French")

    assert run.reaches("review")["summary"] == "Switched to French."
    assert "Write it in French" in rig.model.asked[1].text


def test_criteria_are_added_and_removed_across_a_pause(rig):
    run = Run.start_held(rig, Step("Still going", holds=(1,)), "Finished.")
    run.post("subgoal", text="It has an index")
    wait_until(lambda: len(rig.model.asked) == 2, timeout=60)
    assert "It has an index" in rig.model.asked[1].text

    assert run.post("pause").json()["run"]["state"] == "paused"
    run.post("remove-subgoal", text="It has an index")
    run.post("subgoal", text="It has a map")
    run.post("message", text="Use the old map")
    assert (run.read()["state"], len(rig.model.asked)) == ("paused", 2)
    run.post("resume")

    assert run.reaches("review")["subgoals"] == ["It has a map"]
    assert "Use the old map" in rig.model.asked[2].text
    assert "It has a map" in rig.model.judged[-1].text


def test_approval_needs_you_and_the_first_answer_wins(rig):
    command, doomed = rig.risky_command()
    rig.model.says(Step(shell=command), "Finished.")
    run = Run.start(rig, yolo=False)
    (asked,) = run.reaches("needs_you")["requests"]
    assert command in rig.server.operator.get("/agents/hermes/today").text

    run.post("answer", requestId=asked["requestId"], allow=True)

    assert refusal(run.post("answer", requestId=asked["requestId"], allow=False)) == (409, "wrong_state")
    run.reaches("review")
    assert not doomed.exists()


@pytest.fixture
def parked(rig, programs):
    """The real Claude Code parks on a task that ends once `built` exists, and the others on a three-second verdict."""
    if rig.agent == "claude-code" and programs is Programs.REAL:
        build = "until test -f built; do sleep 0.1; done"
        task = ("Bash", {"command": build, "description": "The build", "run_in_background": True})
        rig.model.says(Step(tool=task), "Waiting.", "Finished.")
    else:
        rig.model.says("Waiting.", "Finished.")
        rig.model.judges("wait", "done")
    run = Run.start(rig)
    assert run.reaches("waiting")["reason"].startswith("Waiting for: ")
    return run


def test_parked_run_wakes_when_the_wait_is_over(rig, parked):
    (rig.workspace / "built").touch()

    review = parked.leaves("waiting").reaches("review")

    assert review["summary"] == "Finished."
    assert review["turns"] <= 2


def test_parked_run_is_woken_by_hand(rig, parked):
    assert parked.post("wake").status_code == 200

    wait_until(lambda: "Wait no longer" in rig.model.asked[-1].text, timeout=60)
    # An agent whose task still runs parks again after its reply, so the run may wait a second time.
    (rig.workspace / "built").touch()
    wait_until(lambda: parked.read()["state"] == "review", timeout=120)


def test_messages_in_quick_succession_each_arrive_once(rig):
    run = Run.start(rig)
    run.reaches("review")
    rig.model.says(Step("Never ending", holds=(0,)))
    for word in ("Alpha", "Bravo"):
        asked = len(rig.model.asked)
        run.post("message", text=word)
        wait_until(lambda asked=asked: len(rig.model.asked) > asked, timeout=60)
    rig.model.says("Finished.")

    run.post("message", text="Charlie")

    run.reaches("review")
    assert [rig.model.asked[-1].text.count(word) for word in ("Alpha", "Bravo", "Charlie")] == [1, 1, 1]
