"""A provider that is busy, and an agent that breaks off."""

import asyncio
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from agents.claude.guard import Guard
from agents.claude.stream import Stream
from agents.events import TurnSpec
from agents.failures import BrokeOff, ProviderBusy, failure_from
from agents.presentation import HERMES
from core import live
from runs.engine import endings
from runs.limits import RUN_LIMITS
from runs.machine import Move
from runs.models import Run as StoredRun
from runs.models.parts import Tries
from tests.support.autopilot import APART, Piloted
from tests.support.model import Step
from tests.support.runs import Run
from tests.support.server import wait_until


@pytest.fixture
def short_waits(monkeypatch):
    monkeypatch.setattr(endings, "RUN_LIMITS", replace(RUN_LIMITS, first_wait_seconds=0.001))


def resumes_in(run):
    return (datetime.fromisoformat(run.reaches("waiting")["resumeAt"]) - datetime.now(UTC)).total_seconds()


def test_wait_after_an_overload_doubles(memory_rig):
    memory_rig.model.says(Step(status=529), Step(status=503), Step(status=429), "Done.")
    run = Run.start(memory_rig)

    for longest in (5, 10, 20):
        assert longest / 2 - 5 < resumes_in(run) <= longest
        run.must("wake")

    run.reaches("review")


@pytest.mark.parametrize("status", [500, 502, 504])
def test_providers_passing_fault_is_waited_out(memory_rig, short_waits, status):
    memory_rig.model.says(Step(status=status), "Done.")
    run = Run.start(memory_rig)

    wait_until(lambda: run.read()["state"] == "review")


@pytest.mark.parametrize("complaint", ["Connection error.", "Unable to connect to API (ENOTFOUND)"])
def test_lost_network_is_waited_out_for_more_than_a_minute(complaint):
    run = StoredRun(agent="hermes")

    moves = [endings.ending_after_failure(failure_from(HERMES, complaint), run)[0] for _ in range(5)]

    assert set(moves) == {Move.POSTPONE}
    assert run.resume_at > timezone.now() + timedelta(minutes=1)


@pytest.mark.parametrize(
    ("limit", "status", "is_waited_for"),
    [
        ({}, 429, True),
        ({}, 529, False),
        ({"isUsingOverage": True}, 429, False),
        ({"isUsingOverage": True}, 529, False),
    ],
)
def test_reset_time_counts_only_for_a_limit_that_refused_the_call(limit, status, is_waited_for):
    spec = TurnSpec("Hello")
    stream = Stream(spec, print, Guard(spec, is_in_our_confinement=False))
    messages = (
        {"type": "rate_limit_event", "rate_limit_info": {"status": "rejected", "resetsAt": 4_000_000_000, **limit}},
        {"type": "result", "is_error": True, "result": "Failed", "api_error_status": status},
    )

    async def read_all():
        return [event for message in messages async for event in stream.read(message)]

    with pytest.raises(ProviderBusy) as raised:
        asyncio.run(read_all())

    assert bool(raised.value.until) is is_waited_for


@pytest.mark.stand_in
@pytest.mark.only("hermes")
def test_one_slow_start_of_hermes_is_waited_out_and_fails_no_other_run(own_rig):
    rig = own_rig(start=False, START_TIMEOUT=4)
    python, slow = rig.server.folder / "bin/python", rig.server.folder / "slow"
    python.write_text(python.read_text().replace("\n", f'\n[ -n "$PORT" ] && [ -e {slow} ] && sleep 60\n', 1))
    slow.touch()
    rig.server.start()
    run = Run.start(rig, place="copy")
    assert "goes on by itself" in run.reaches("waiting")["reason"]
    slow.unlink()

    Run.start(rig, goal=3, place="copy").reaches("review")

    run.leaves("waiting").reaches("review")


def test_overload_without_end_fails_the_run_at_last(memory_rig, short_waits):
    memory_rig.model.says(Step(status=529))
    run = Run.start(memory_rig)

    wait_until(lambda: run.read()["state"] == "failed")

    assert len(memory_rig.model.asked) == 1 + RUN_LIMITS.provider_faults


def test_usage_limit_parks_that_agents_runs_until_its_reset(memory_rig, monkeypatch):
    mission, reset = Piloted(memory_rig, APART), timezone.now() + timedelta(days=3)
    mission.crew.first(1, Step(status=429, resets_at=reset))
    goals = [{"goalId": mission.ids[n], "agent": "claude-code" if n == 3 else "hermes"} for n in APART]

    mission.start(goals=goals, parallel=1).reaches(3, "review")

    assert [mission.state(1), mission.state(2)] == ["waiting", "queued"]
    assert all(endings.spelled(reset) in mission.status_of(number)["reason"] for number in (1, 2))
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
    run = StoredRun(agent="hermes", consent="given", tries=Tries(after_provider_faults=RUN_LIMITS.crashes))

    assert endings.ending_after_failure(BrokeOff("It ended."), run)[0] is Move.POSTPONE


def test_run_that_fails_again_is_a_new_need(memory_rig):
    memory_rig.model.says(Step(status=400))
    run, ids = Run.start(memory_rig), set()

    for _ in range(2):
        run.reaches("failed")
        ids.add(memory_rig.server.operator.get("/__needs").json()["needs"][0]["id"])
        run.must("resume")

    assert len(ids) == 2


def test_run_that_waits_for_its_provider_cannot_be_declared_done(memory_rig):
    memory_rig.model.says(Step(status=529))
    run = Run.start(memory_rig)
    run.reaches("waiting")

    assert run.post("check").json()["code"] == "wrong_state"
