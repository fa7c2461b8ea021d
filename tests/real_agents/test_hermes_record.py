"""What Hermes keeps of a conversation, and what our pages make of it."""

import signal

import pytest

from tests.support.images import PNG
from tests.support.model import Step
from tests.support.runs import Run

pytestmark = pytest.mark.only("hermes")


def forget(rig, session_id):
    """Without our own record, Hermes's is shown."""
    rig.server.operator.post("/__hermes_session/delete", json={"id": session_id})
    messages = rig.server.operator.get("/__hermes_session", params={"id": session_id}).json()["messages"]
    return [message["content"] for message in messages]


def test_sessions_holds_the_operators_conversations_and_words_alone(own_rig):
    rig = own_rig()
    Run.start(rig).reaches("review")
    rig.model.subagent_says("There are 42.")
    rig.model.says(Step(delegates=True), "I have asked.", "It found 42.")
    session_id = rig.chat("How many?", hiddenContext="Secret background", yolo=True).session_id

    page = rig.server.operator.get("/agents/hermes/sessions").text

    assert page.count('class="row-title"') == 1
    assert "How many?" in page
    assert session_id not in rig.server.operator.get("/agents/hermes/sessions?q=secret").text
    assert forget(rig, session_id) == ["How many?", "I have asked.", "It found 42."]


def test_compact_is_done_and_the_conversation_stays_whole(rig):
    said, place = [], {}
    for number in range(13):
        prompt, reply = f"Question {number} {'blah ' * 1500}".strip(), f"Answer {number} {'word ' * 50}".strip()
        rig.model.says(reply)
        place = {"sessionId": rig.chat(prompt, **place).session_id}
        said += [prompt, reply]
    rig.model.says("A summary of it all.")

    compacted = rig.chat("/compact", **place)
    rig.model.says(said[-1])
    last = rig.chat(said[-2], **place)

    assert "Compressed" in compacted.infos("notice")[-1]["message"]
    assert "A summary of it all." in rig.model.asked[-1].text
    assert not any("/compact" in asked.last for asked in rig.model.asked)
    assert forget(rig, last.session_id) == said + said[-2:]


def test_command_that_needs_a_terminal_is_not_sent_but_a_path_is(rig):
    refused = rig.send("/model other").ending
    rig.chat("/tmp is full")

    assert "cannot be run from here" in refused["message"]
    assert [asked.last for asked in rig.model.asked] == ["/tmp is full"]


def test_image_that_hermes_did_not_read_is_said(own_rig):
    rig = own_rig(start=False)
    rig.configure_hermes(agent={"image_input_mode": "text"})
    rig.server.start()
    image_id = rig.server.operator.post("/__hermes_image_upload", content=PNG).json()["id"]
    rig.model.is_blind = True

    turn = rig.chat("What is this?", images=[image_id])

    assert [notice.get("reason") for notice in turn.infos("notice")][-1] == "undelivered"
    page = rig.server.operator.get("/agents/hermes/chat", params={"c": turn.session_id}).text
    assert f'data-images="{image_id}">Edit and send again' in page


def test_image_that_hermes_read_with_its_tool_is_not_doubted(own_rig):
    rig = own_rig(start=False)
    rig.configure_hermes(agent={"image_input_mode": "text"})
    rig.server.start()
    image_id = rig.server.operator.post("/__hermes_image_upload", content=PNG).json()["id"]
    (image,) = rig.server.state.glob("uploads/*.png")
    look = Step(tool=("vision_analyze", {"image_url": str(image), "question": "?"}))
    rig.model.says(look, "A dot.")

    turn = rig.chat("What is this?", images=[image_id])

    assert "undelivered" not in [notice.get("reason") for notice in turn.infos("notice")]


def test_yolo_does_not_follow_a_conversation_into_a_terminal(rig):
    session_id = rig.chat(yolo=True).session_id

    statement = f"SELECT model_config FROM sessions WHERE id = '{session_id}'"
    ((stored,),) = rig.server.sql(statement, rig.server.file.with_name("state.db"))

    assert '"yolo_mode": true' not in (stored or "")


def test_crashed_turn_is_not_begun_again_behind_the_operators_back(own_rig):
    rig = own_rig()
    rig.model.says(Step("Half a thought", holds=(2,)), "Fresh.")
    turn = rig.send("Delete everything", detach=True).until_text("Half a")
    for gateway in rig.gateways():
        gateway.send_signal(signal.SIGKILL)
    assert turn.outcome == "agent_failed"

    later = rig.chat("Say hello", sessionId=turn.session_id)

    assert later.reply == "Fresh."
    assert len(rig.model.asked) == 2
    assert "Say hello" in rig.model.asked[-1].last


def test_hermess_own_time_limits_do_not_answer_for_the_operator(own_rig):
    rig = own_rig(start=False)
    rig.configure_hermes(approvals={"timeout": 1}, agent={"clarify_timeout": 1})
    rig.server.start()
    command, doomed = rig.risky_command()
    rig.model.says(Step(shell=command), Step(question="Which colour?"), "Finished.")
    turn = rig.send()

    # The stream's comments come every 15 seconds, so waiting for two puts each answer long after Hermes's limit.
    for kind, answer in (("approval", {"allow": True}), ("question", {"text": "Teal"})):
        request_id = turn.until(kind)["requestId"]
        turn.until_comments(2)
        turn.post("answer", requestId=request_id, **answer)

    assert [info["outcome"] for info in turn.finish().infos("answered")] == ["allowed", "answered"]
    assert not doomed.exists()
    assert "Teal" in rig.model.asked[-1].last
