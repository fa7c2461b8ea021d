import pytest

from tests.support.model import Step
from tests.support.server import wait_until


def test_refused_key_says_how_to_log_in_and_shows_in_health(rig):
    rig.health()
    rig.model.says(Step(status=401))
    turn = rig.send()

    assert (turn.outcome, turn.reply) == ("auth_failed", "")
    assert {"hermes": "hermes model", "claude-code": "claude auth login"}[rig.agent] in turn.ending["message"]
    assert rig.health()["state"] == "logged_out"
    rig.model.says("Back again.")
    rig.chat(sessionId=turn.session_id)
    assert rig.health()["ready"]


def test_provider_error_is_no_reply_and_a_retry_is_sent_once(rig):
    session_id = rig.chat().session_id
    rig.model.says(Step(status=400))
    turn = rig.send("Count the herons", sessionId=session_id)
    assert (turn.outcome, turn.reply) == ("agent_failed", "")

    rig.model.says("Four.")
    rig.chat("Count the herons", sessionId=session_id)

    # Claude Code keeps a failed prompt as a message of its own.
    assert rig.agent != "hermes" or rig.model.asked[-1].text.count("Count the herons") == 1


def test_dead_provider_is_a_failure(own_rig):
    rig = own_rig()
    rig.health()
    rig.model.close()

    turn = rig.send()

    assert (turn.outcome, turn.reply) == ("agent_failed", "")
    assert "could not be reached. Check your connection" in turn.ending["message"]
    assert "/retry" not in turn.ending["message"]


def test_conversation_that_the_agent_does_not_know_says_so(rig):
    ending = rig.send(sessionId="3f0c1c52-5d0a-4f5e-9f57-0a5b8f1f7a11").ending

    assert (ending["code"], ending["reason"]) == ("agent_failed", "unknown_session")
    assert "fresh" in ending["message"]
    assert rig.server.sql("SELECT session_id FROM chat_conversation") == [("",)]


@pytest.mark.stand_in
@pytest.mark.only("hermes")
def test_mute_hermes_is_a_timeout(own_rig, tmp_path):
    mute = tmp_path / "mute"
    mute.write_text("#!/bin/sh\nexec sleep 120\n")
    mute.chmod(0o755)
    rig = own_rig(START_TIMEOUT=4, SILENCE_TIMEOUT=2, HERMES_BIN=mute)

    ending = rig.send().ending

    assert ending["code"] == "timeout"
    # Hermes falls back to `hermes chat`, which is silent to the end and so is held to the limit on silence.
    assert "for 2 seconds" in ending["message"]


@pytest.mark.stand_in
def test_agent_that_dies_is_a_failure_with_its_words_redacted(rig):
    rig.model.says(Step("Nearly", quirk="crash"), "Recovered.")
    turn = rig.send()

    assert (turn.outcome, turn.reply) == ("agent_failed", "Nearly")
    assert "Boom in ~/project with [masked]" in turn.ending["message"]
    assert rig.chat().reply == "Recovered."


def test_empty_reply_is_no_success(rig):
    rig.model.says("")

    assert rig.send().outcome == "agent_failed"


@pytest.mark.stand_in
@pytest.mark.only("claude-code")
def test_process_that_lingers_after_its_result_is_ended(rig):
    rig.model.says(Step("All said.", quirk="linger"))

    assert rig.chat().reply == "All said."


@pytest.mark.stand_in
@pytest.mark.only("claude-code")
def test_stop_after_the_result_leaves_the_turn_done(rig):
    rig.model.says(Step("All said.", quirk="linger"))
    turn = rig.send().until_text("All said.")
    (session_id,) = rig.server.sql("SELECT session_id FROM chat_turn")[0]
    wait_until(lambda: '"paid": 0.01' in next(rig.server.home.rglob(f"{session_id}.jsonl")).read_text())
    # A round trip through the server's loop, which has then read the result too.
    rig.health()

    turn.post("stop")

    assert turn.outcome == "done"


@pytest.mark.stand_in
@pytest.mark.parametrize("step", [Step("ü日🙂 fin", quirk="dribble"), Step("日" * 2_000_000)], ids=["split", "long"])
def test_any_bytes_arrive_intact(rig, step):
    rig.model.says(step)

    assert rig.chat().reply == step.text


@pytest.mark.parametrize(
    ("status", "advice"),
    [
        (402, "Add credit"),
        (403, "Check that your account"),
        (404, "Check both"),
        (429, "Wait a while"),
        (503, "Try again in"),
    ],
)
def test_providers_refusal_says_what_to_do(rig, status, advice):
    rig.model.says(Step(status=status))

    assert advice in rig.send().ending["message"]
