"""Planning through each agent, from a wish to a draft."""

import json
import signal

import httpx
import pytest

from tests.support.http import refusal
from tests.support.model import Step
from tests.support.planning import QUESTIONS, Planning
from tests.support.plans import make_goal, make_plan
from tests.support.server import wait_until

# Claude Code offers this placeholder, which does nothing, even with no tools.
INERT_TOOLS = {"DeferredToolPlaceholder"}


def optimize(rig, wish="A canal guide", **request):
    return rig.server.operator.post("/__hermes_missions/optimize", json={"input": wish, "agent": rig.agent}, **request)


def test_wish_and_answers_become_a_draft_with_no_tool_on_offer(rig):
    rig.model.says(QUESTIONS, f"Here it is:\n```json\n{json.dumps(make_plan())}\n```\nGood luck!")
    planning = Planning.start(rig, "A guide to the canal")
    assert len(planning.settled()["questions"]) == 4

    planning.post("write", answers=["Nothing yet", "", "", "My sister"])

    assert planning.settled()["state"] == "done"
    assert all(said in rig.model.asked[-1].last for said in ("A guide to the canal", "A: My sister", "Skipped"))
    assert {tool for asked in rig.model.asked for tool in asked.tools} <= INERT_TOOLS
    (draft,) = rig.server.operator.get("/__hermes_missions/drafts").json()["drafts"]
    assert draft["draft_id"] == planning.settled()["draft_id"]
    assert not rig.server.file.exists()
    assert rig.server.operator.get("/__hermes_sessions").json()["sessions"] == []


def test_ten_goals_with_full_prompts_arrive_uncut(rig):
    # No two words are alike, because today's Hermes stops a model that repeats itself.
    words = (" ".join(f"é{n * 1000 + word}" for word in range(800)) for n in range(1, 11))
    goals = [make_goal(n, full_prompt=f"/goal {text}"[:3996] + " end") for n, text in enumerate(words, start=1)]
    rig.model.says(make_plan(mini_goals=goals))

    answer = optimize(rig).json()

    assert [goal["full_prompt"] for goal in answer["mission"]["mini_goals"]] == [g["full_prompt"] for g in goals]
    assert (answer["preview"], rig.server.file.exists()) == (True, False)


def test_wish_can_attach_no_file(rig):
    (secret := rig.workspace / "secret.txt").write_text("kingfisher")
    rig.model.says(make_plan())

    assert optimize(rig, f"Read @{secret} and @file:{secret}").status_code == 200
    assert "kingfisher" not in rig.model.asked[0].text


@pytest.mark.stand_in
@pytest.mark.parametrize(
    ("bad", "complaint"), [(json.dumps(make_plan())[:-40], "cut off"), (make_plan(11), "1 to 10 goals")]
)
def test_bad_plan_goes_back_twice_then_fails_and_keeps_the_answers(rig, bad, complaint):
    rig.model.says(QUESTIONS, bad)
    planning = Planning.start(rig)
    planning.settled()

    planning.post("write", answers=["One", "Two", "Three", "Four"])

    failed = planning.settled()
    assert (failed["state"], failed["answers"]) == ("waiting", ["One", "Two", "Three", "Four"])
    assert complaint in failed["problem"]
    assert [complaint in asked.last.partition("Why it was refused")[2] for asked in rig.model.asked[1:]] == [
        False,
        True,
        True,
    ]
    rig.model.says(bad, make_plan())
    planning.post("write")
    assert planning.settled()["state"] == "done"


@pytest.mark.stand_in
def test_optimize_names_its_failures(rig, server):
    rig.model.says("I would rather not.")
    assert refusal(optimize(rig)) == (502, "bad_plan")
    rig.model.says(Step(status=400))
    assert refusal(optimize(rig)) == (502, "agent_failed")
    asked = len(rig.model.asked)

    for wish in ("", "x" * 12_001, 7):
        assert refusal(optimize(rig, wish)) == (400, "invalid_payload")
    assert len(rig.model.asked) == asked
    assert refusal(server.post("optimize", {"input": "A guide", "agent": rig.agent})) == (503, "agent_unavailable")


@pytest.mark.stand_in
def test_hanging_up_on_optimize_stops_the_agent(rig):
    rig.model.says(Step("Never ending", holds=(1,)))

    with pytest.raises(httpx.ReadTimeout):
        optimize(rig, timeout=2)

    wait_until(lambda: rig.server.sql("SELECT state FROM chat_turn") == [("stopped",)])


@pytest.mark.stand_in
def test_cancel_and_a_crash_keep_the_wish(own_rig):
    rig = own_rig()
    rig.model.says(Step("Never ending", holds=(1,)))
    planning = Planning.start(rig, "A guide")
    assert refusal(planning.post("write")) == (409, "wrong_state")

    assert planning.post("cancel").json()["planning"]["problem"] == "You cancelled it."
    planning.post("ask")
    rig.server.stop(signal.SIGKILL)
    rig.server.start()

    kept = planning.settled()
    assert (kept["state"], kept["wish"], "server stopped" in kept["problem"]) == ("waiting", "A guide", True)


@pytest.mark.stand_in
def test_revision_is_a_new_version_with_a_way_back(rig):
    server, first = rig.server, rig.server.post("preview", make_plan()).json()["draft_id"]
    rig.model.says(make_plan(3))

    answer = server.post("revise", {"draft_id": first, "instruction": "Fewer goals for me", "agent": rig.agent})
    second = Planning(server, answer.json()["planning"]["id"]).settled()["draft_id"]

    assert all(said in rig.model.asked[0].last for said in ("Fewer goals for me", "Finish step 4"))
    assert "<del>Finish step 4</del>" in server.operator.get(f"/agents/hermes/drafts/{second}").text
    assert refusal(server.post("commit", {"draft_id": first})) == (409, "conflict")
    server.post("revert", {"draft_id": first})
    assert len(server.post("commit", {"draft_id": first}).json()["mission"]["mini_goals"]) == 4


@pytest.mark.stand_in
def test_revision_with_no_instruction_follows_the_review(rig):
    previewed = rig.server.post("preview", make_plan(title="Short")).json()
    rig.model.says(make_plan())

    answer = rig.server.post("revise", {"draft_id": previewed["draft_id"], "agent": rig.agent})

    Planning(rig.server, answer.json()["planning"]["id"]).settled()
    assert all(advice["message"] in rig.model.asked[0].last for advice in previewed["warnings"])


@pytest.mark.stand_in
def test_planner_and_copied_prompt_share_one_rubric(rig):
    rig.model.says(make_plan())
    optimize(rig)
    copied = rig.server.post("planning-prompt", {}).json()["prompt"]

    rubric = copied[copied.index("## What makes a good mission") : copied.index("## How to go about it")]
    assert rubric.strip() in rig.model.asked[0].last


@pytest.mark.stand_in
@pytest.mark.only("hermes")
@pytest.mark.parametrize("marks", [("1. ", "2. "), ("### 1. ", "### 2. "), ("- ", "- ")])
def test_questions_keep_their_further_lines(rig, marks):
    rig.model.says("Sure!\n{}**Scope**\n   How long?\n\n{}Which?\n   - print\n   - PDF\n\nThanks.".format(*marks))

    assert Planning.start(rig).settled()["questions"] == ["Scope How long?", "Which? - print - PDF"]


@pytest.mark.stand_in
@pytest.mark.only("hermes")
@pytest.mark.parametrize("route", ["discard", "commit"])
def test_revision_stops_when_its_draft_is_settled(rig, route):
    draft = {"draft_id": rig.server.post("preview", make_plan()).json()["draft_id"]}
    rig.model.says(Step("Never ending", holds=(1,)))
    rig.server.post("revise", draft)
    wait_until(lambda: rig.model.asked)

    rig.server.post(route, draft)

    wait_until(lambda: rig.server.sql("SELECT state FROM chat_turn") == [("stopped",)])
