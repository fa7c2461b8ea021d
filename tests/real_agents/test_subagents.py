import pytest

from tests.support.model import Step
from tests.support.runs import Run
from tests.support.server import wait_until

REPORT = f"There are 42 reeds: {', '.join(f'reed {n}' for n in range(100))}."
COUNTING = "echo 42 > count.txt && ls"


@pytest.fixture
def held_subagent(rig):
    """A subagent that runs one command, and reports only once the test releases it."""
    rig.model.subagent_says(Step(shell=COUNTING), report := Step(REPORT, holds=(0,)))
    rig.model.says(Step(delegates=True), "I have asked.", "It found 42.")
    return report


def latest_calls(turn):
    return list({call["toolId"]: call for call in turn.infos("tool")}.values())


def test_result_arrives_in_the_turn_with_the_work_under_its_call(rig, held_subagent):
    turn = rig.send(yolo=True).until_text("I have asked.")

    held_subagent.release()

    assert turn.outcome == "done"
    assert turn.reply == "I have asked.\n\nIt found 42."
    assert REPORT in rig.model.asked[-1].last
    delegation, command = latest_calls(turn)
    assert (delegation["state"], delegation["output"]) == ("done", REPORT)
    assert command["parentId"] == delegation["toolId"]
    assert (command["message"], command["state"], command["output"]) == (COUNTING, "done", "count.txt")

    rig.model.says("Still here.")
    assert rig.chat(sessionId=turn.session_id).reply == "Still here."


def test_result_that_is_ready_before_the_reply_ends_is_not_lost(rig):
    rig.model.subagent_says(report := Step("There are 42 reeds.", holds=(0,)))
    rig.model.says(Step(delegates=True), reply := Step("I have asked.", holds=(2,)), "It found 42.")
    turn = rig.send(yolo=True).until_text("I have")
    report.release()
    while turn.until("tool")["state"] != "done":
        pass

    reply.release()

    assert turn.finish().reply == "I have asked.\n\nIt found 42."


def test_next_turn_works_after_a_stop_while_a_subagent_is_at_work(rig, held_subagent):
    turn = rig.send(yolo=True).until_text("I have asked.")
    wait_until((rig.workspace / "count.txt").exists)
    turn.post("stop")
    rig.model.says("Still here.")

    later = rig.chat("Are you there?", sessionId=turn.session_id)

    assert turn.outcome == "stopped"
    assert "Still here." in later.reply
    assert any("Are you there?" in asked.last for asked in rig.model.asked)


def test_subagent_runs_nothing_risky_that_was_not_allowed(rig):
    command, doomed = rig.risky_command()
    rig.model.subagent_says(Step(shell=command), "I was not allowed.")
    rig.model.says(Step(delegates=True), "I have asked.", "It could not.")
    turn = rig.send()

    for event in turn.coming():
        if event.data.get("kind") == "approval":
            turn.post("answer", requestId=event.data["requestId"], allow=False)

    assert turn.outcome == "done"
    assert doomed.exists()
    assert turn.reply.endswith("It could not.")


def test_run_is_not_checked_before_its_subagent_has_finished(rig):
    rig.model.subagent_says(counting := Step("Counting", shell=COUNTING, holds=(0,)), "There are 42 reeds.")
    rig.model.says(Step(delegates=True), "I have asked.", "It found 42.")
    run = Run.start(rig, checks=["test -f count.txt"])
    wait_until(lambda: run.read()["summary"] == "I have asked.", timeout=60)

    counting.release()

    done = wait_until(lambda: (found := run.read())["state"] == "review" and found, timeout=60)
    assert done["summary"] == "It found 42."
    assert not any("count.txt" in asked.last and "Exit code" in asked.last for asked in rig.model.asked)
