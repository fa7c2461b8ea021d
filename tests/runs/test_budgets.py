"""When a run pauses by itself, and what a resume renews."""

from uuid import UUID

from core.clock import TICK_SECONDS
from runs.engine.runner import RUNS
from tests.support.model import Step
from tests.support.runs import Run
from tests.support.server import wait_until


def test_spent_budget_pauses_and_resume_renews_it(memory_rig):
    memory_rig.model.judges("continue")
    run = Run.start(memory_rig, maxTurns=2)
    paused = run.reaches("paused")
    assert paused["turns"] == 2
    assert "2-round" in paused["reason"]

    run.post("resume")
    assert run.reaches("paused")["turns"] == 4

    memory_rig.model.judges("done")
    run.post("resume")
    assert run.reaches("review")["turns"] == 5


def test_time_budget_pauses_an_agent_in_mid_reply(memory_rig):
    run = Run.start_held(memory_rig, maxMinutes=5)

    async def spend_five_minutes():
        RUNS.get(UUID(run.id)).run.seconds += 300

    memory_rig.server.on_loop(spend_five_minutes())

    assert "5-minute" in run.reaches("paused")["reason"]
    assert memory_rig.server.sql("SELECT state FROM chat_turn") == [("stopped",)]


def test_wait_for_the_operator_is_no_silence_and_uses_no_minutes(memory_rig, settings):
    command, _ = memory_rig.risky_command()
    memory_rig.model.says(Step(shell=command), "Finished.")
    run = Run.start(memory_rig, yolo=False)
    asked_at = run.reaches("needs_you")["seconds"]

    settings.SILENCE_TIMEOUT, settings.ANSWER_TIMEOUT = 0, 3 * TICK_SECONDS
    wait_until(lambda: memory_rig.server.sql("SELECT 1 FROM missions_run WHERE is_resting OR state != 'needs_you'"))

    assert (run.read()["state"], run.read()["seconds"]) == ("needs_you", asked_at)
