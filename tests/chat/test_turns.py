"""One turn, and the conversation that it belongs to."""

import sys

import pytest

from tests.support.http import refusal
from tests.support.images import PNG
from tests.support.model import MODELS, Step

COUNTING = " ".join(map(str, range(1, 41)))


def test_text_arrives_while_it_is_being_written(rig):
    rig.model.says(step := Step(COUNTING, holds=(20,)))
    turn = rig.send().until_text("19")
    assert "30" not in turn.reply

    step.release()

    assert (turn.outcome, turn.reply) == ("done", COUNTING)
    assert turn.start["kind"] == "start"


def test_reply_is_exact_and_reasoning_stays_apart(rig):
    text = "Größe 日本語 🙂\n\n```py\n  x = '<b>'\n```\ndata: end"
    rig.model.says(Step(text, thought="Weighing it up."))
    turn = rig.chat()

    assert turn.reply == text
    assert "".join(info["message"] for info in turn.infos("reasoning")).strip() == "Weighing it up."


def test_conversation_resumes_with_its_history_and_counts_each_turn_alone(rig):
    rig.model.says("First answer.", "Second answer.")
    first = rig.chat("First question")
    second = rig.chat("Second question", sessionId=first.session_id)

    assert second.session_id == first.session_id
    assert "First question" in rig.model.asked[-1].text
    assert "First answer." in rig.model.asked[-1].text
    for turn in (first, second):
        assert (turn.ending["usage"]["input_tokens"], turn.ending["usage"]["output_tokens"]) == (1000, 50)
    assert second.ending["usage"]["cost_usd"] == pytest.approx(first.ending["usage"]["cost_usd"])
    messages = rig.server.operator.get("/__hermes_session", params={"id": first.session_id}).json()["messages"]
    said = ["First question", "First answer.", "Second question", "Second answer."]
    assert [message["content"] for message in messages] == said


@pytest.mark.only("hermes")
def test_unpriced_model_has_no_cost_rather_than_none_at_all(rig):
    assert rig.chat().ending["usage"]["cost_usd"] is None


def test_model_holds_for_one_turn_only(rig):
    session_id = rig.chat(model=MODELS[1]).session_id
    rig.chat(sessionId=session_id)
    rig.chat(sessionId=session_id, model=MODELS[1])
    rig.chat(sessionId=session_id)

    assert [asked.model == MODELS[1] for asked in rig.model.asked] == [True, False, True, False]


@pytest.mark.only("hermes")
def test_toolsets_limit_what_the_model_is_offered(rig):
    session_id = rig.chat(toolsets="file").session_id
    rig.chat(sessionId=session_id, toolsets="")

    assert ["terminal" in asked.tools for asked in rig.model.asked] == [False, True]


def test_tools_run_in_the_working_folder_and_stay_out_of_the_reply(rig):
    rig.model.says(Step("Looking.", shell="pwd"), "Found it.")
    turn = rig.chat(yolo=True)

    assert turn.reply == "Looking.\n\nFound it."
    assert [tool["state"] for tool in turn.infos("tool")] == ["running", "done"]
    assert turn.infos("tool")[-1]["output"].strip() == str(rig.workspace)


def test_working_folder_outlasts_another_conversation(rig, tmp_path):
    session_id = rig.chat().session_id
    rig.chat(workspace=str(tmp_path))
    rig.model.says(Step(shell="pwd"), "Here.")

    assert rig.chat(sessionId=session_id, yolo=True).infos("tool")[-1]["output"].strip() == str(rig.workspace)


def test_image_reaches_the_model_once(rig):
    image_id = rig.server.operator.post("/__hermes_image_upload", content=PNG).json()["id"]
    turn = rig.chat("What is this?", images=[image_id])

    assert any(asked.images == 1 for asked in rig.model.asked)
    assert "uploads" not in str(turn.events)
    assert turn.infos("notice") == []


@pytest.mark.parametrize("prompt", ["--help", "$(touch pwned); `touch pwned`", "x" * 100_000], ids=lambda p: p[:8])
def test_prompt_reaches_the_model_as_typed(rig, prompt):
    rig.chat(prompt)

    assert prompt in rig.model.asked[-1].last
    assert not list(rig.workspace.iterdir())


def test_hidden_context_goes_once_and_attaches_no_file(rig):
    secret = rig.workspace / "secret.txt"
    secret.write_text("the contents of the file")
    first = rig.chat("Question", hiddenContext=f"/clear Background @file:{secret} @{secret}", contextLabel="About it")
    rig.chat("Again", sessionId=first.session_id, hiddenContext="Background")

    assert rig.model.asked[-1].text.count("Background") == 1
    assert "Background" in rig.model.asked[0].last
    assert "the contents of the file" not in rig.model.asked[-1].text
    assert "Background" not in rig.server.operator.get("/__hermes_session", params={"id": first.session_id}).text


def test_missing_graph_skill_is_said_and_the_turn_goes_on(rig):
    assert any("no graphify skill" in notice["message"] for notice in rig.chat(graph=True).infos("notice"))


def test_replay_gives_the_same_events_from_any_point(rig):
    rig.model.says(Step(COUNTING, delay=0.005))
    turn = rig.chat()

    assert rig.replay(turn).events == turn.events
    assert rig.replay(turn, headers={"Last-Event-ID": "2"}).events == turn.events[2:]


def test_busy_conversation_refuses_a_second_turn(rig):
    session_id = rig.chat().session_id
    rig.model.says(step := Step("One two", holds=(1,)))
    turn = rig.send(sessionId=session_id).until_text("One")

    again = rig.server.operator.post("/__hermes_chat", json={"prompt": "More", "sessionId": session_id})

    assert refusal(again) == (409, "busy")
    step.release()
    assert turn.outcome == "done"


@pytest.mark.stand_in
def test_ninth_turn_at_once_is_refused(rig):
    rig.model.says(step := Step("One two", holds=(1,)))
    turns = [rig.send().until_text("One") for _ in range(8)]

    assert refusal(rig.server.operator.post("/__hermes_chat", json={"prompt": "Ninth"})) == (409, "busy")
    for _ in turns:
        step.release()
    assert [(turn.outcome, turn.reply) for turn in turns] == [("done", "One two")] * 8
    assert len({turn.session_id for turn in turns}) == 8


def test_agent_gets_the_operators_environment_less_ours(own_rig):
    rig = own_rig(start=False)
    rig.server.env |= {"PYTHONPATH": "/nowhere", "DJANGO_DEBUG": "1", "GARDEN": "beans", "OLD": "mc_operator_ab12"}
    rig.server.env["PYTHONHOME"] = sys.base_prefix
    rig.server.start()
    rig.model.says(Step(shell="env > seen"), "Done.")
    rig.chat(yolo=True)

    seen = (rig.workspace / "seen").read_text()
    assert "GARDEN=beans" in seen
    for ours in ("/nowhere", "PYTHONHOME", "DJANGO_", "mc_operator_", "mc_agent_", "HERMES_DASHBOARD_ADMIN"):
        assert ours not in seen


def test_operators_token_is_in_no_transcript(rig):
    token = rig.server.token
    rig.model.says(Step(f"It is {token}", shell=f"cat {rig.server.state}/token"), "Done.")
    turn = rig.chat(f"Is it {token}?", yolo=True)

    assert token not in str(turn.events) + rig.model.asked[0].text + str(rig.server.sql("SELECT * FROM chat_turn"))
