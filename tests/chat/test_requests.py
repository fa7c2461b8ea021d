"""Approvals and questions."""

import pytest

from tests.support.http import refusal
from tests.support.model import Step


def ask_for_approval(rig, **fields):
    command, doomed = rig.risky_command()
    rig.model.says(Step(shell=command), "Finished.")
    turn = rig.send(**fields)
    approval = turn.until("approval")
    assert approval["message"] == command
    assert doomed.exists()
    return turn, approval["requestId"], doomed


def test_approved_command_runs_and_the_first_answer_wins(rig):
    turn, request_id, doomed = ask_for_approval(rig)

    assert turn.post("answer", requestId=request_id, allow=True).json() == {"ok": True}
    assert refusal(turn.post("answer", requestId=request_id, allow=False)) == (409, "wrong_state")
    assert turn.outcome == "done"
    assert not doomed.exists()


def test_denied_command_does_not_run(rig):
    turn, request_id, doomed = ask_for_approval(rig)

    assert refusal(turn.post("answer", requestId=request_id, text="yes")) == (400, "invalid_payload")
    turn.post("answer", requestId=request_id, allow=False)

    assert turn.outcome == "done"
    assert doomed.exists()


def test_denied_command_is_not_counted_as_failed(rig):
    turn, request_id, _ = ask_for_approval(rig)

    turn.post("answer", requestId=request_id, allow=False)

    assert turn.finish().infos("tool")[-1]["denied"] is True
    page = rig.server.operator.get(f"/agents/{rig.agent}/chat", params={"c": turn.session_id}).text
    assert "1 tool call, 1 denied</summary>" in page
    assert "</span> · denied" in page


def test_stop_while_it_asks_runs_nothing(rig):
    turn, request_id, doomed = ask_for_approval(rig)

    turn.post("stop")

    assert turn.outcome == "stopped"
    assert refusal(turn.post("answer", requestId=request_id, allow=True)) == (409, "wrong_state")
    assert doomed.exists()


def test_yolo_skips_the_question_for_its_own_turn_only(rig):
    command, doomed = rig.risky_command()
    rig.model.says(Step(shell=command), "Finished.")
    first = rig.chat(yolo=True)
    assert first.infos("approval") == []
    assert not doomed.exists()

    ask_for_approval(rig, sessionId=first.session_id)


def test_question_takes_the_operators_words_even_under_yolo(rig):
    rig.model.says(Step(question="Which colour?", choices=("Red", "Blue")), "Noted.")
    turn = rig.send(yolo=True)
    question = turn.until("question")
    assert question["message"] == "Which colour?"
    # Today's Hermes marks the first choice.
    assert [choice.removesuffix(" (Recommended)") for choice in question["choices"]] == ["Red", "Blue"]

    turn.post("answer", requestId=question["requestId"], text="Dark green")

    assert turn.outcome == "done"
    assert "Dark green" in rig.model.asked[-1].last


@pytest.mark.only("claude-code")
def test_question_with_several_choices_takes_them_all_and_describes_each(rig):
    rig.model.says(Step(question="Which birds?", choices=("Herons", "Coots", "Swans"), multiple=True), "Noted.")
    turn = rig.send()
    question = turn.until("question")
    assert question["multiple"] is True
    assert question["descriptions"] == ["About Herons", "About Coots", "About Swans"]

    turn.post("answer", requestId=question["requestId"], choices=["Herons", "Swans"], text="Geese")

    assert turn.outcome == "done"
    assert "Herons, Swans, Geese" in rig.model.asked[-1].last


def test_agent_goes_on_when_its_question_is_skipped(rig):
    rig.model.says(Step(question="Which colour?", choices=("Red", "Blue")), "Noted.")
    turn = rig.send()

    turn.post("answer", requestId=turn.until("question")["requestId"], allow=False)

    assert turn.outcome == "done"
