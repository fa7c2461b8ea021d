"""“Always allow”, for a conversation and for a mission."""

import pytest

from chat.first_words import first_words
from tests.support.http import refusal
from tests.support.model import Step
from tests.support.runs import Run
from tests.support.server import wait_until


def rules_of(rig):
    return rig.server.operator.get("/__hermes_rules").json()["rules"]


def allowed_always(rig, command, **fields):
    rig.model.says(Step(shell=command), "Finished.")
    turn = rig.send()
    asked = turn.until("approval")
    turn.post("answer", requestId=asked["requestId"], allow=True, always=True, **fields).raise_for_status()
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


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("npm install left-pad", "npm install"),
        ("pytest -x tests/test_kiln.py", "pytest"),
        ("uv run pytest tests", "uv run pytest"),
        (".venv/bin/python -m pytest -q", ".venv/bin/python -m pytest"),
        ("git -C site status", ""),
        ("rm -rf build", ""),
        ("git commit -m 'Glaze it'", "git commit"),
        *((command, "") for command in ("python -c 'print(1)'", "bash script.sh", "uv run ./x", "sudo apt update")),
        *((command, "") for command in ("npm test && rm x", "npm test $(rm x)", "npm test > x", "A=1 npm test", "")),
    ],
)
def test_first_words_say_what_a_command_does_or_are_not_offered(command, words):
    assert first_words(command) == words


@pytest.mark.parametrize(("other", "is_asked"), [("rm old b", False), ("rm older", True), ("rm old; rm b", True)])
def test_rule_can_cover_a_commands_first_words(memory_rig, other, is_asked):
    session_id = allowed_always(memory_rig, "rm old a", firstWords=True)

    assert asks(memory_rig, other, sessionId=session_id) is is_asked


def test_first_words_are_refused_for_a_command_that_has_none(memory_rig):
    memory_rig.model.says(Step(shell="rm a; rm b"), "Finished.")
    turn = memory_rig.send()

    answer = turn.post(
        "answer", requestId=turn.until("approval")["requestId"], allow=True, always=True, firstWords=True
    )

    assert refusal(answer) == (400, "invalid_payload")


@pytest.mark.parametrize("is_resting", [False, True])
def test_run_that_waits_on_the_same_command_goes_on_too(memory_rig, settings, is_resting):
    def removing_once(request):
        return "Done." if request.messages[-1][0] == "tool" else Step(shell="rm -f old")

    settings.ANSWER_TIMEOUT = 0.01 if is_resting else 600
    memory_rig.model.answers_by(removing_once)
    first, second = (Run.start(memory_rig, goal, yolo=False, place="copy") for goal in (1, 3))
    second.reaches("needs_you")
    wait_until(lambda: memory_rig.server.sql("SELECT DISTINCT is_resting FROM missions_run") == [(is_resting,)])

    first.must("answer", requestId=first.reaches("needs_you")["requests"][0]["requestId"], allow=True, always=True)

    second.reaches("review")
