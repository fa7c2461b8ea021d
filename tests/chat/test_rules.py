"""“Always allow”, for a conversation and for a mission."""

import pytest

from tests.support.http import refusal
from tests.support.model import Step
from tests.support.runs import Run


def rules_of(rig):
    return rig.server.operator.get("/__hermes_rules").json()["rules"]


def allowed_always(rig, command):
    rig.model.says(Step(shell=command), "Finished.")
    turn = rig.send()
    turn.post("answer", requestId=turn.until("approval")["requestId"], allow=True, always=True).raise_for_status()
    return turn.session_id


def asks(rig, command, **fields):
    rig.model.says(Step(shell=command), "Finished.")
    turn = rig.send(**fields)
    asked = any(event.data.get("kind") == "approval" for event in turn.coming())
    turn.post("stop")
    turn.finish()
    return asked


def test_rule_holds_in_its_conversation_until_it_is_removed(rig):
    command, doomed = rig.risky_command()
    session_id = allowed_always(rig, command)
    doomed.mkdir()

    assert not asks(rig, command, sessionId=session_id)
    assert not doomed.exists()
    assert asks(rig, command)

    (rule,) = rules_of(rig)
    rig.server.operator.delete(f"/__hermes_rules/{rule['id']}").raise_for_status()
    assert asks(rig, command, sessionId=session_id)


@pytest.mark.parametrize("other", ["rm -f a; rm -f b", "rm -f ab", "rm -f a\nrm -f b", "rm -f A"])
def test_rule_covers_no_other_command(memory_rig, other):
    session_id = allowed_always(memory_rig, "rm -f a")

    assert asks(memory_rig, other, sessionId=session_id)


def test_only_the_operator_makes_or_removes_one(memory_rig):
    memory_rig.model.says(Step(shell="rm -f a"), "Finished.")
    turn = memory_rig.send()
    answer = {"requestId": turn.until("approval")["requestId"], "always": True}

    assert refusal(turn.post("answer", **answer, allow=False)) == (400, "invalid_payload")
    assert memory_rig.server.agent.post(f"{turn.url}/answer", json={**answer, "allow": True}).status_code == 403
    assert rules_of(memory_rig) == []


def test_rule_from_a_run_holds_for_the_missions_other_copies(memory_rig):
    def removing_in_its_copy(request):
        copy = memory_rig.server.sql("SELECT copy FROM missions_run ORDER BY created_at DESC")[0][0]
        return "Done." if request.messages[-1][0] == "tool" else Step(shell=f"rm -f {copy}/old")

    memory_rig.model.answers_by(removing_in_its_copy)
    first = Run.start(memory_rig, yolo=False, place="copy")
    first.must("answer", requestId=first.reaches("needs_you")["requests"][0]["requestId"], allow=True, always=True)
    first.reaches("review")

    Run.start(memory_rig, goal=3, yolo=False, place="copy").reaches("review")

    assert "rm -f (its folder)/old" in memory_rig.server.operator.get("/agents/hermes").text


@pytest.mark.parametrize(("permissions", "state"), [("edits", "review"), ("ask", "needs_you")])
def test_at_edits_a_run_may_use_its_own_checks(memory_rig, permissions, state):
    memory_rig.model.says(Step(shell="rm -f stale"), "Done.")

    Run.start(memory_rig, yolo=False, permissions=permissions, checks=["rm -f stale"]).reaches(state)
