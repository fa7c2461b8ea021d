"""What holds for a turn whichever agent is behind it: seats, time limits, answers, the journal and replay."""

import asyncio

from agents.drivers import DRIVERS
from chat.turns import journal
from chat.turns.seats import MOST_AT_ONCE
from tests.support.http import refusal
from tests.support.model import Step
from tests.support.server import wait_until


def test_busy_conversation_refuses_a_second_turn(memory_rig):
    session_id = memory_rig.chat().session_id
    memory_rig.model.says(step := Step("One two", holds=(1,)))
    turn = memory_rig.send(sessionId=session_id).until_text("One")

    again = memory_rig.server.operator.post("/__hermes_chat", json={"prompt": "More", "sessionId": session_id})

    assert refusal(again) == (409, "busy")
    step.release()
    assert turn.outcome == "done"


def test_turn_beyond_the_last_seat_is_refused(memory_rig):
    memory_rig.model.says(step := Step("One two", holds=(1,)))
    turns = [memory_rig.send().until_text("One") for _ in range(MOST_AT_ONCE)]

    assert refusal(memory_rig.server.operator.post("/__hermes_chat", json={"prompt": "One more"})) == (409, "busy")
    for _ in turns:
        step.release()
    assert [(turn.outcome, turn.reply) for turn in turns] == [("done", "One two")] * MOST_AT_ONCE
    assert len({turn.session_id for turn in turns}) == MOST_AT_ONCE


def test_no_sign_of_life_is_a_timeout(memory_rig, settings, monkeypatch):
    async def say_nothing(spec):
        yield await asyncio.Future()

    monkeypatch.setattr(DRIVERS[memory_rig.agent], "converse", say_nothing)
    settings.START_TIMEOUT = 0.1

    ending = memory_rig.send().ending

    assert ending["code"] == "timeout"
    assert "no sign of life for 0.1 seconds" in ending["message"]


def test_silence_is_a_timeout_that_keeps_the_text(memory_rig, settings):
    memory_rig.model.says(Step("Half a thought", holds=(2,)))
    turn = memory_rig.send().until_text("Half a ")

    settings.SILENCE_TIMEOUT = 0.1

    assert turn.outcome == "timeout"
    assert turn.reply == "Half a "


def test_unanswered_approval_is_denied_once(memory_rig, settings):
    settings.ANSWER_TIMEOUT = 0.1
    command, doomed = memory_rig.risky_command()
    memory_rig.model.says(Step(shell=command), "Finished.")

    turn = memory_rig.chat()

    assert [info["outcome"] for info in turn.infos("answered")] == ["expired"]
    assert doomed.exists()


def test_question_with_one_answer_refuses_several_and_none(memory_rig):
    memory_rig.model.says(Step(question="Which colour?", choices=("Red", "Blue")), "Noted.")
    turn = memory_rig.send()
    request_id = turn.until("question")["requestId"]

    assert refusal(turn.post("answer", requestId=request_id, choices=["Red", "Blue"])) == (400, "invalid_payload")
    assert refusal(turn.post("answer", requestId=request_id, choices=[], text="")) == (400, "invalid_payload")
    turn.post("answer", requestId=request_id, allow=False)

    assert turn.outcome == "done"


def test_detached_turn_outlives_its_caller(memory_rig):
    memory_rig.model.says(step := Step("One two three", holds=(2,)))
    turn = memory_rig.send(detach=True).until_text("One")

    turn.hang_up()
    step.release()

    replayed = memory_rig.replay(turn)
    assert (replayed.outcome, replayed.reply) == ("done", "One two three")


def test_replay_gives_the_same_events_from_any_point(memory_rig):
    memory_rig.model.says(step := Step("One two", thought="Counting.", holds=(1,)))
    turn = memory_rig.send().until_text("One")
    step.release()
    turn.finish()

    assert memory_rig.replay(turn).events == turn.events
    assert memory_rig.replay(turn, headers={"Last-Event-ID": "2"}).events == turn.events[2:]


def test_turn_whose_end_the_database_refused_is_stored_later(memory_rig, monkeypatch):
    monkeypatch.setattr(journal, "RETRY_SECONDS", 0.02)
    memory_rig.model.says(step := Step("Kept safe", holds=(1,)))
    turn = memory_rig.send().until_text("Kept")
    memory_rig.server.sql("CREATE TRIGGER full BEFORE INSERT ON chat_entry BEGIN SELECT RAISE(FAIL, 'disk full'); END")
    try:
        step.release()
        assert turn.outcome == "done"
    finally:
        memory_rig.server.sql("DROP TRIGGER full")

    wait_until(lambda: memory_rig.server.sql("SELECT state, reply FROM chat_turn") == [("done", "Kept safe")])


def test_operators_token_is_in_no_transcript(memory_rig):
    token = memory_rig.server.token
    memory_rig.model.says(Step(f"It is {token}", shell=f"echo {token}"), "Done.")
    turn = memory_rig.chat(f"Is it {token}?", yolo=True)

    assert token not in str(turn.events) + memory_rig.model.asked[0].text + str(
        memory_rig.server.sql("SELECT * FROM chat_turn")
    )
