"""Today and the board say the same about autopilot."""

import re

from tests.support.autopilot import APART, Piloted, piloted_goal
from tests.support.http import refusal
from tests.support.server import wait_until

SPENT = "UPDATE runs_autopilot SET state = 'paused', reason = 'Its budget of $25 is spent.'"


def kinds_on_today(memory_rig):
    return [need["kind"] for need in memory_rig.server.operator.get("/__needs").json()["needs"]]


def change_mission(mission, change):
    stored = mission.rig.server.stored()
    change(stored["missions"][mission.mission["id"]])
    mission.rig.server.write(stored)
    mission.rig.server.missions()


def test_paused_autopilot_is_listed_after_the_deadline_too(memory_rig):
    mission = Piloted(memory_rig).start(workAhead=False)
    mission.rests()
    memory_rig.server.sql(SPENT)

    change_mission(mission, lambda stored: stored.update(deadline_iso="2020-01-01T00:00:00.000Z"))

    assert kinds_on_today(memory_rig) == ["autopilot", "review", "verdict"]


def test_spent_budget_holds_nothing_up_if_nothing_is_left_to_run(memory_rig):
    Piloted(memory_rig, {1: []}).start().rests()

    memory_rig.server.sql(SPENT)

    assert kinds_on_today(memory_rig) == ["review"]


def test_stopped_run_is_listed_until_it_gets_another_try(memory_rig):
    mission = Piloted(memory_rig, {1: []}).start()

    mission.reaches(1, "review").must("stop")
    assert kinds_on_today(memory_rig) == ["autopilot"]

    mission.tell("retry", goalId=mission.ids[1])
    assert "autopilot" not in kinds_on_today(memory_rig)


def test_goal_that_came_after_the_consent_waits_for_an_approval_of_one_request(memory_rig):
    mission = Piloted(memory_rig, APART).start(only=[1, 2])
    mission.rests()
    assert mission.read()["awaitingApproval"] == []
    later = piloted_goal(4, []) | {"id": "later", "num": 4, "status": "queued"}
    change_mission(mission, lambda stored: stored["mini_goals"].append(later))
    mission.ids[4] = "later"

    assert mission.read()["reason"] == "Goal 4 waits for your approval."
    assert "autopilot" in kinds_on_today(memory_rig)
    board = memory_rig.server.operator.get("/agents/hermes").text
    version = re.search(r"version&quot;: &quot;(\w+)", board)[1]
    assert refusal(mission.tell("approve", goalId="later", version="older")) == (409, "conflict")

    mission.tell("approve", goalId="later", version=version, checks=["test -f 4.txt"]).raise_for_status()

    assert mission.reaches(4, "review").read()["checks"][0]["passed"]
    assert mission.state(3) is None


def test_withdrawn_verdict_leaves_the_real_reason_for_the_pause(memory_rig):
    mission = Piloted(memory_rig).start(workAhead=False)
    mission.rests()
    memory_rig.server.post("verdict", {"achieved": False}).raise_for_status()
    wait_until(lambda: mission.read()["state"] == "paused")

    memory_rig.server.post("withdraw-verdict", {}).raise_for_status()

    assert mission.read()["reason"] == "It paused when you gave the mission its verdict."
