"""A provider that is busy, and an agent that breaks off."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from agents.failures import BrokeOff
from core import live
from runs import setbacks
from runs.limits import RUN_LIMITS
from runs.machine import Signal
from runs.models import Run as StoredRun
from tests.support.autopilot import APART, Piloted
from tests.support.model import Step
from tests.support.runs import Run
from tests.support.server import wait_until


@pytest.fixture
def short_waits(monkeypatch):
    monkeypatch.setattr(setbacks, "RUN_LIMITS", replace(RUN_LIMITS, first_wait_seconds=0.001))


def resumes_in(run):
    return (datetime.fromisoformat(run.reaches("waiting")["resumeAt"]) - datetime.now(UTC)).total_seconds()


def test_wait_after_an_overload_doubles(memory_rig):
    memory_rig.model.says(Step(status=529), Step(status=503), Step(status=429), "Done.")
    run = Run.start(memory_rig)

    for longest in (5, 10, 20):
        assert longest / 2 - 5 < resumes_in(run) <= longest
        run.must("wake")

    run.reaches("review")


def test_overload_without_end_fails_the_run_at_last(memory_rig, short_waits):
    memory_rig.model.says(Step(status=529))
    run = Run.start(memory_rig)

    wait_until(lambda: run.read()["state"] == "failed")

    assert len(memory_rig.model.asked) == 1 + RUN_LIMITS.overloads


def test_usage_limit_parks_that_agents_runs_until_its_reset(memory_rig, monkeypatch):
    mission, reset = Piloted(memory_rig, APART), timezone.now() + timedelta(days=3)
    mission.crew.first(1, Step(status=429, resets_at=reset))
    goals = [{"goalId": mission.ids[n], "agent": "claude-code" if n == 3 else "hermes"} for n in APART]

    mission.start(goals=goals, parallel=1).reaches(3, "review")

    assert [mission.state(1), mission.state(2)] == ["waiting", "queued"]
    assert all(setbacks.spelled(reset) in mission.standing(number)["reason"] for number in (1, 2))
    assert (len(mission.crew.asked(1)), mission.crew.asked(2)) == (1, [])

    # As after a sleep: the clock has jumped, and the loop's own timers have not.
    real_now = timezone.now
    monkeypatch.setattr(timezone, "now", lambda: real_now() + timedelta(days=3))
    live.changes.ring()
    assert mission.rests() == ["review"] * 3


def test_run_outlasts_an_overload_that_the_agents_own_retries_do_not(rig):
    rig.model.says(Step(status=529))
    run = Run.start(rig)
    assert "overloaded" in run.reaches("waiting")["reason"]

    rig.model.says("Done.")

    run.leaves("waiting").reaches("review")


@pytest.mark.stand_in
@pytest.mark.only("claude-code")
def test_agent_that_keeps_crashing_on_autopilot_is_paused(rig):
    mission = Piloted(rig, {1: []})
    mission.crew.first(1, *[Step("Oh", quirk="crash")] * RUN_LIMITS.crashes)
    mission.start()

    for crashes in range(1, RUN_LIMITS.crashes):
        wait_until(lambda crashes=crashes: len(mission.crew.asked(1)) == crashes)
        mission.reaches(1, "waiting").must("wake")

    assert "broke off 5 times" in mission.reaches(1, "paused").read()["reason"]


def test_overloads_do_not_count_as_crashes():
    run = StoredRun(agent="hermes", consent="given", overloads=RUN_LIMITS.crashes)

    assert setbacks.ending_after(BrokeOff("It ended."), run)[0] is Signal.POSTPONE


def test_run_that_fails_again_is_a_new_need(memory_rig):
    memory_rig.model.says(Step(status=400))
    run, ids = Run.start(memory_rig), set()

    for _ in range(2):
        run.reaches("failed")
        ids.add(memory_rig.server.operator.get("/__needs").json()["needs"][0]["id"])
        run.must("resume")

    assert len(ids) == 2
