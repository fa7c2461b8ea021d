"""What the real agents do with commands, references and names that they do not know."""

import pytest

from tests.support.model import Step
from tests.support.plans import make_plan
from tests.support.rig import Programs
from tests.support.server import wait_until


@pytest.mark.only("claude-code")
def test_clear_is_no_failure_and_costs_stay_right(rig):
    first = rig.chat("Remember the heron")
    rig.chat(sessionId=first.session_id)
    cleared = rig.chat("/clear", sessionId=first.session_id)
    later = [rig.chat(sessionId=cleared.session_id) for _ in range(4)]

    assert cleared.infos("notice")[0]["message"] == "Claude Code ran /clear. It will not remember what was said above."
    assert "heron" not in rig.model.asked[-1].text
    assert {turn.ending["usage"]["cost_usd"] for turn in later} == {first.ending["usage"]["cost_usd"]}


def test_agent_remembers_a_reply_that_was_stopped(rig):
    rig.model.says(Step("Herons stand very still", holds=(3,)), "Indeed.")
    turn = rig.send().until_text("very")
    turn.post("stop")

    rig.chat(sessionId=turn.session_id)

    assert "Herons stand" in rig.model.asked[-1].text


@pytest.mark.only("hermes")
def test_prompt_that_hermes_refuses_erases_nothing(rig, programs):
    if programs is Programs.HERMES_NEXT:
        pytest.skip("This Hermes names a file that is too large, and refuses nothing.")
    (rig.workspace / "big.txt").write_text("word " * 400_000)
    session_id = rig.chat("Remember the heron").session_id

    assert rig.send("Read @file:big.txt", sessionId=session_id).outcome == "agent_failed"

    rig.chat(sessionId=session_id)
    assert "Remember the heron" in rig.model.asked[-1].text


@pytest.mark.only("hermes")
def test_prompt_that_was_stopped_before_any_reply_is_not_sent_again(rig):
    session_id = rig.chat("Remember the heron").session_id
    rig.model.says(Step("Never said", holds=(0,)), "Fine.")
    turn = rig.send("Delete everything", sessionId=session_id)
    wait_until(lambda: len(rig.model.asked) == 2)
    turn.post("stop")

    rig.chat("Say hello", sessionId=session_id)

    assert "Delete everything" not in rig.model.asked[-1].text
    assert "Remember the heron" in rig.model.asked[-1].text


@pytest.mark.only("hermes")
def test_mistyped_toolset_starts_nothing(rig):
    ending = rig.send(toolsets="flie").ending

    assert "no toolset named flie" in ending["message"]
    assert rig.model.asked == []


def test_planner_leaves_the_model_room_for_a_whole_plan(rig):
    """The scripted model ignores a cap on its answer, and a real one would not."""
    rig.model.says(make_plan())
    rig.server.post("optimize", {"input": "A guide", "agent": rig.agent})

    cap = rig.model.asked[0].max_tokens
    assert cap >= 16_000 if rig.agent == "claude-code" else (cap is None or cap >= 16_000)
