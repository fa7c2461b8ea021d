"""One turn, and the conversation that it belongs to."""

import sys

import pytest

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

    assert [turn for turn, asked in enumerate(rig.model.asked) if asked.model == MODELS[1]] == [0, 2]
    assert len(rig.model.asked) == 4


@pytest.mark.only("hermes")
def test_toolsets_limit_what_the_model_is_offered(rig):
    session_id = rig.chat(toolsets="file").session_id
    rig.chat(sessionId=session_id, toolsets="")

    limited, unlimited = rig.model.asked
    assert "terminal" not in limited.tools
    assert "terminal" in unlimited.tools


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


@pytest.mark.stand_in
def test_turns_at_once_each_have_a_conversation_of_their_own(rig):
    rig.model.says(step := Step("One two", holds=(1,)))
    turns = [rig.send().until_text("One") for _ in range(3)]

    for _ in turns:
        step.release()

    assert [(turn.outcome, turn.reply) for turn in turns] == [("done", "One two")] * 3
    assert len({turn.session_id for turn in turns}) == 3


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
