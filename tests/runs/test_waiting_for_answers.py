"""A run's question or approval waits for as long as it takes."""

import signal

import pytest

from tests.support.autopilot import Piloted
from tests.support.model import Step
from tests.support.runs import Run
from tests.support.server import wait_until

QUESTION = Step(question="Which glaze?", choices=("Celadon", "Tenmoku"))


def at_rest(run):
    run.reaches("needs_you")
    wait_until(lambda: run.rig.server.sql("SELECT 1 FROM missions_run WHERE is_resting AND state = 'needs_you'"))
    return run.read()


def test_question_outlasts_its_process_and_a_restart(own_rig):
    rig = own_rig(ANSWER_TIMEOUT=1)
    rig.model.says(QUESTION, "Done.")
    run = Run.start(rig)
    before = at_rest(run)
    assert rig.server.sql("SELECT id FROM chat_turn WHERE state = 'running'") == []

    rig.server.stop(signal.SIGKILL)
    rig.server.start()

    after = run.reaches("needs_you")
    assert (after["requests"], after["seconds"], after["turns"]) == (before["requests"], before["seconds"], 0)
    assert len(rig.model.asked) == 1
    run.must("answer", requestId=after["requests"][0]["requestId"], text="Tenmoku")
    run.reaches("review")
    assert all(words in rig.model.asked[-1].text for words in ("Which glaze?", "Tenmoku"))


@pytest.mark.parametrize("allow", [True, False])
def test_late_approval_holds_for_the_call_when_it_comes_again(own_rig, allow):
    rig = own_rig(ANSWER_TIMEOUT=1)
    command, doomed = rig.risky_command()
    rig.model.says(Step(shell=command), Step(shell=command), "Done.")
    run = Run.start(rig, yolo=False)
    request_id = at_rest(run)["requests"][0]["requestId"]
    assert doomed.exists()

    run.must("answer", requestId=request_id, allow=allow)

    run.reaches("review" if allow else "needs_you")
    assert doomed.exists() != allow


@pytest.mark.stand_in
@pytest.mark.only("claude-code")
def test_question_that_is_open_at_a_kill_is_kept(own_rig):
    rig = own_rig()
    rig.model.says(QUESTION, "Done.")
    run = Run.start(rig)
    asked = run.reaches("needs_you")["requests"]

    rig.server.stop(signal.SIGKILL)
    rig.server.start()

    assert run.reaches("needs_you")["requests"] == asked


def test_question_gives_up_its_slot(memory_rig, settings):
    settings.ANSWER_TIMEOUT = 0.1
    mission = Piloted(memory_rig, {1: [], 2: []})
    mission.crew.first(1, QUESTION)

    assert mission.start(parallel=1).rests() == ["needs_you", "review"]

    run = mission.reaches(1, "needs_you")
    run.must("answer", requestId=run.read()["requests"][0]["requestId"], text="Celadon")
    assert mission.rests() == ["review", "review"]


def test_message_in_place_of_an_answer_reminds_the_agent_of_its_question(memory_rig):
    memory_rig.model.says(QUESTION, "Done.")
    run = Run.start(memory_rig)
    run.reaches("needs_you")

    run.must("message", text="Keep it short")

    run.reaches("review")
    assert all(words in memory_rig.model.asked[-1].last for words in ("Which glaze?", "ask again", "Keep it short"))
