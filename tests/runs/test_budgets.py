"""When a run pauses by itself, and what a resume renews."""

from uuid import UUID

import pytest

from core.clock import TICK_SECONDS
from runs.engine.runner import RUNS
from tests.support.model import Step
from tests.support.runs import Run
from tests.support.server import wait_until


@pytest.fixture
def rig(memory_rig):
    return memory_rig


def test_spent_budget_pauses_and_resume_renews_it(rig):
    rig.model.judges("continue")
    run = Run.start(rig, maxTurns=2)
    paused = run.reaches("paused")
    assert paused["turns"] == 2
    assert "2-turn" in paused["reason"]

    run.post("resume")
    assert run.reaches("paused")["turns"] == 4

    rig.model.judges("done")
    run.post("resume")
    assert run.reaches("review")["turns"] == 5


def test_time_budget_pauses_an_agent_in_mid_reply(rig):
    run = Run.start_held(rig, maxMinutes=5)

    async def spend_five_minutes():
        RUNS.get(UUID(run.id)).run.seconds += 300

    rig.server.on_loop(spend_five_minutes())

    assert "5-minute" in run.reaches("paused")["reason"]
    assert rig.server.sql("SELECT state FROM chat_turn") == [("stopped",)]


def test_wait_for_the_operator_is_no_silence_and_uses_no_minutes(rig, settings):
    command, _ = rig.risky_command()
    rig.model.says(Step(shell=command), "Finished.")
    run = Run.start(rig, yolo=False)
    asked_at = run.reaches("needs_you")["seconds"]

    settings.SILENCE_TIMEOUT, settings.ANSWER_TIMEOUT = 0, 3 * TICK_SECONDS
    wait_until(lambda: rig.server.sql("SELECT 1 FROM missions_run WHERE is_resting OR state != 'needs_you'"))

    assert (run.read()["state"], run.read()["seconds"]) == ("needs_you", asked_at)
