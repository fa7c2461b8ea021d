"""Retries, failures and revisions in planning, whichever agent is behind it."""

import json

import pytest

from tests.support.http import refusal
from tests.support.model import Step
from tests.support.planning import QUESTIONS, Planning
from tests.support.plans import make_plan
from tests.support.server import wait_until


def optimize(memory_rig, wish="A canal guide"):
    return memory_rig.server.operator.post(
        "/__hermes_missions/optimize", json={"input": wish, "agent": memory_rig.agent}
    )


@pytest.mark.parametrize(
    ("bad", "complaint"), [(json.dumps(make_plan())[:-40], "cut off"), (make_plan(11), "1 to 10 goals")]
)
def test_bad_plan_goes_back_twice_then_fails_and_keeps_the_answers(memory_rig, bad, complaint):
    memory_rig.model.says(QUESTIONS, bad)
    planning = Planning.start(memory_rig)
    planning.settled()

    planning.post("write", answers=["One", "Two", "Three", "Four"])

    failed = planning.settled()
    assert failed["state"] == "waiting"
    assert failed["answers"] == ["One", "Two", "Three", "Four"]
    assert complaint in failed["problem"]
    first, second, third = (asked.last.partition("Why it was refused")[2] for asked in memory_rig.model.asked[1:])
    assert first == ""
    assert complaint in second
    assert complaint in third
    memory_rig.model.says(bad, make_plan())
    planning.post("write")
    assert planning.settled()["state"] == "done"


def test_optimize_names_its_failures(memory_rig):
    memory_rig.model.says("I would rather not.")
    assert refusal(optimize(memory_rig)) == (502, "bad_plan")
    memory_rig.model.says(Step(status=400))
    assert refusal(optimize(memory_rig)) == (502, "agent_failed")
    asked = len(memory_rig.model.asked)

    for wish in ("", "x" * 12_001, 7):
        assert refusal(optimize(memory_rig, wish)) == (400, "invalid_payload")
    assert len(memory_rig.model.asked) == asked


def test_cancel_keeps_the_wish_and_allows_another_try(memory_rig):
    memory_rig.model.says(Step("Never ending", holds=(1,)), QUESTIONS)
    planning = Planning.start(memory_rig, "A guide")
    wait_until(lambda: memory_rig.model.asked)
    assert refusal(planning.post("write")) == (409, "wrong_state")

    cancelled = planning.post("cancel").json()["planning"]

    assert cancelled["problem"] == "You cancelled it."
    assert cancelled["wish"] == "A guide"
    planning.post("ask")
    assert len(planning.settled()["questions"]) == 4


def test_revision_is_a_new_version_with_a_way_back(memory_rig):
    server, first = memory_rig.server, memory_rig.server.post("preview", make_plan()).json()["draft_id"]
    memory_rig.model.says(make_plan(3))

    answer = server.post("revise", {"draft_id": first, "instruction": "Fewer goals for me", "agent": memory_rig.agent})
    second = Planning(server, answer.json()["planning"]["id"]).settled()["draft_id"]

    assert all(said in memory_rig.model.asked[0].last for said in ("Fewer goals for me", "Finish step 4"))
    assert "<del>Finish step 4</del>" in server.operator.get(f"/agents/hermes/drafts/{second}").text
    assert refusal(server.post("commit", {"draft_id": first})) == (409, "conflict")
    server.post("revert", {"draft_id": first})
    assert len(server.post("commit", {"draft_id": first}).json()["mission"]["mini_goals"]) == 4


@pytest.mark.parametrize(("replied", "kept"), [({}, "npm ci"), ({"setup": "make"}, "make"), ({"setup": ""}, None)])
def test_revision_keeps_the_setup_unless_it_names_another(memory_rig, replied, kept):
    server, first = memory_rig.server, memory_rig.server.post("preview", make_plan(setup="npm ci")).json()["draft_id"]
    memory_rig.model.says(make_plan(3, **replied))

    answer = server.post("revise", {"draft_id": first, "instruction": "Fewer goals", "agent": memory_rig.agent})
    second = Planning(server, answer.json()["planning"]["id"]).settled()["draft_id"]

    assert server.post("commit", {"draft_id": second}).json()["mission"].get("setup") == kept


def test_revision_with_no_instruction_follows_the_review(memory_rig):
    previewed = memory_rig.server.post("preview", make_plan(title="Short")).json()
    memory_rig.model.says(make_plan())

    answer = memory_rig.server.post("revise", {"draft_id": previewed["draft_id"], "agent": memory_rig.agent})

    Planning(memory_rig.server, answer.json()["planning"]["id"]).settled()
    assert all(advice["message"] in memory_rig.model.asked[0].last for advice in previewed["warnings"])


def test_planner_and_copied_prompt_share_one_rubric(memory_rig):
    memory_rig.model.says(make_plan())
    optimize(memory_rig)
    copied = memory_rig.server.post("planning-prompt", {}).json()["prompt"]

    rubric = copied[copied.index("## What makes a good mission") : copied.index("## How to go about it")]
    assert rubric.strip() in memory_rig.model.asked[0].last


@pytest.mark.parametrize("marks", [("1. ", "2. "), ("### 1. ", "### 2. "), ("- ", "- ")])
def test_questions_keep_their_further_lines(memory_rig, marks):
    memory_rig.model.says(
        "Sure!\n{}**Scope**\n   How long?\n\n{}Which?\n   - print\n   - PDF\n\nThanks.".format(*marks)
    )

    assert Planning.start(memory_rig).settled()["questions"] == ["Scope How long?", "Which? - print - PDF"]


@pytest.mark.parametrize("route", ["discard", "commit"])
def test_revision_stops_when_its_draft_is_settled(memory_rig, route):
    draft = {"draft_id": memory_rig.server.post("preview", make_plan()).json()["draft_id"]}
    memory_rig.model.says(Step("Never ending", holds=(1,)))
    memory_rig.server.post("revise", draft)
    wait_until(lambda: memory_rig.model.asked)

    memory_rig.server.post(route, draft)

    wait_until(lambda: memory_rig.server.sql("SELECT state FROM chat_turn") == [("stopped",)])
