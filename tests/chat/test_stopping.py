"""However a turn ends, nothing of it is left running, and nothing else is touched."""

import signal

import pytest

from tests.support.model import Step
from tests.support.server import wait_until


def start_sleepers(rig, **fields):
    """A turn that is in a tool, with one child in the foreground and one that has left its session."""
    sleeper = rig.sleeper()
    script = rig.workspace / "work.sh"
    script.write_text(f"setsid {sleeper.command} >/dev/null 2>&1 &\n{sleeper.command}\n")
    rig.model.says(Step("Starting.", shell=f"sh {script}"), "Finished.")
    turn = rig.send(yolo=True, **fields).until_text("Starting.")
    wait_until(lambda: sleeper.count == 2)
    return turn, sleeper


def test_stop_keeps_the_text_and_the_conversation(rig):
    session_id = rig.chat("Remember the heron").session_id
    rig.model.says(Step("word " * 2000, delay=0.02), "Still here.")
    turn = rig.send(sessionId=session_id).until_text("word word")

    assert turn.post("stop").json() == {"ok": True}

    assert turn.outcome == "stopped"
    assert turn.reply.startswith("word word")
    assert rig.chat(sessionId=session_id).reply == "Still here."
    assert "Remember the heron" in rig.model.asked[-1].text


def test_stop_in_a_tool_leaves_no_descendant(rig, bystander):
    turn, sleeper = start_sleepers(rig)

    turn.post("stop")

    assert (turn.outcome, sleeper.count) == ("stopped", 0)


def test_hanging_up_stops_the_turn(rig):
    turn, sleeper = start_sleepers(rig)

    turn.hang_up()

    assert (rig.replay(turn).outcome, sleeper.count) == ("stopped", 0)


def test_normal_end_leaves_no_descendant(rig, bystander):
    sleeper, script = rig.sleeper(), rig.workspace / "work.sh"
    script.write_text(f"setsid {sleeper.command} >/dev/null 2>&1 &\n")
    rig.model.says(Step(shell=f"sh {script}"), last := Step("All finished", holds=(1,)))
    turn = rig.send(yolo=True).until_text("All")
    wait_until(lambda: sleeper.count == 1)

    last.release()

    assert (turn.outcome, sleeper.count) == ("done", 0)


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL], ids=["shutdown", "crash"])
def test_server_going_away_leaves_no_descendant_and_loses_nothing(own_rig, bystander, how):
    rig = own_rig()
    turn, sleeper = start_sleepers(rig, prompt="Keep the heron in mind", detach=True)

    rig.server.stop(how)
    if how == signal.SIGTERM:
        assert (turn.outcome, sleeper.count) == ("interrupted", 0)
    rig.server.start()

    replayed = rig.replay(turn)
    assert (replayed.outcome, replayed.reply.strip(), sleeper.count) == ("interrupted", "Starting.", 0)
    rig.chat("Go on", sessionId=replayed.session_id)
    assert "Keep the heron in mind" in rig.model.asked[-1].text


@pytest.mark.only("hermes")
def test_stop_before_the_first_word_says_that_the_message_was_not_kept(rig):
    session_id = rig.chat().session_id
    rig.model.says(Step("Never said", holds=(0,)))
    turn = rig.send("Count the herons", sessionId=session_id)
    wait_until(lambda: len(rig.model.asked) == 2)

    turn.post("stop")

    assert (turn.ending["code"], turn.ending["reason"]) == ("stopped", "undelivered")
    page = rig.server.operator.get("/agents/hermes/chat", params={"c": session_id}).text
    assert 'data-prefill="Count the herons" data-images="">Edit and send again' in page


@pytest.mark.stand_in
@pytest.mark.only("hermes")
def test_gateway_that_does_not_stop_when_asked_is_ended(own_rig):
    rig = own_rig()
    rig.health()
    (gateway,) = rig.gateways()
    rig.model.says(Step("One two", holds=(1,), quirk="deaf"))
    turn = rig.send().until_text("One")

    turn.post("stop")

    assert turn.outcome == "stopped"
    assert gateway not in rig.gateways()
