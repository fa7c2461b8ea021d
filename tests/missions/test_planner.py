"""Planning through each agent, from a wish to a draft."""

import json
import signal
from http.client import HTTPConnection

import pytest

from tests.support.model import Step
from tests.support.planning import QUESTIONS, Planning
from tests.support.plans import make_goal, make_plan
from tests.support.server import TOKEN_HEADER, wait_until

# Claude Code offers this placeholder, which does nothing, even with no tools.
INERT_TOOLS = {"DeferredToolPlaceholder"}


def optimize(rig, wish="A canal guide"):
    return rig.server.operator.post("/__hermes_missions/optimize", json={"input": wish, "agent": rig.agent})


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
    assert answer["preview"] is True
    assert not rig.server.file.exists()


def test_wish_can_attach_no_file(rig):
    (secret := rig.workspace / "secret.txt").write_text("kingfisher")
    rig.model.says(make_plan())

    assert optimize(rig, f"Read @{secret} and @file:{secret}").status_code == 200
    assert "kingfisher" not in rig.model.asked[0].text


@pytest.mark.stand_in
@pytest.mark.only("hermes")
def test_hanging_up_on_optimize_stops_the_agent(rig):
    rig.model.says(Step("Never ending", holds=(1,)))
    caller = HTTPConnection("127.0.0.1", rig.server.port)
    headers = {TOKEN_HEADER: rig.server.token, "Content-Type": "application/json"}
    caller.request("POST", "/__hermes_missions/optimize", json.dumps({"input": "A guide"}), headers)
    wait_until(lambda: rig.model.asked, timeout=60)

    caller.close()

    wait_until(lambda: rig.server.sql("SELECT state FROM chat_turn") == [("stopped",)])


@pytest.mark.stand_in
@pytest.mark.only("claude-code")
def test_crash_keeps_the_wish(own_rig):
    rig = own_rig()
    rig.model.says(Step("Never ending", holds=(1,)))
    planning = Planning.start(rig, "A guide")

    rig.server.stop(signal.SIGKILL)
    rig.server.start()

    kept = planning.settled()
    assert kept["state"] == "waiting"
    assert kept["wish"] == "A guide"
    assert "server stopped" in kept["problem"]
