import math
import signal
from datetime import UTC, datetime, time, timedelta

import pytest
from django.utils import timezone

from core import live
from runs.models.task import Every, Repeat
from tests.support.clock import Clock
from tests.support.model import Step
from tests.support.plans import make_plan
from tests.support.server import wait_until
from tests.support.tasks import Task, request_task

MONDAYS = {"every": "week", "on": "monday", "at": "08:00"}
REPORT = Step(shell="echo Sales are up >> report.md")


def next_of(task):
    return datetime.fromisoformat(task.read()["nextAt"])


def make_due(task, *, since=timedelta()):
    moment = f"{datetime.now(UTC) - since:%Y-%m-%d %H:%M:%S.%f}"
    task.rig.server.sql(f"UPDATE runs_task SET next_at = '{moment}'")
    live.changes.ring()


def take_its_turn(task, **when):
    make_due(task, **when)
    wait_until(lambda: next_of(task) > datetime.now(UTC))
    return task.read()


@pytest.mark.parametrize(
    ("repeat", "after", "expected"),
    [
        (Repeat(Every.DAY, time(8)), "2027-01-04 07:59", ["2027-01-04 08:00", "2027-01-05 08:00"]),
        (Repeat(Every.WEEKDAY, time(8)), "2027-01-07 08:00", ["2027-01-08 08:00", "2027-01-11 08:00"]),
        (Repeat(Every.WEEK, time(8), "monday"), "2027-03-21 12:00", ["2027-03-22 08:00", "2027-03-29 07:00"]),
        # On these two nights the clocks skip 01:30, and show it twice.
        (Repeat(Every.DAY, time(1, 30)), "2027-03-27 12:00", ["2027-03-28 01:30", "2027-03-29 00:30"]),
        (Repeat(Every.DAY, time(1, 30)), "2027-10-30 12:00", ["2027-10-31 00:30", "2027-11-01 01:30"]),
        (Repeat(Every.DAY, time(1, 30)), "2027-10-31 01:10", ["2027-11-01 01:30", "2027-11-02 01:30"]),
    ],
)
def test_its_times_in_utc_follow_the_local_clock(repeat, after, expected):
    with timezone.override("Europe/London"):
        first = repeat.first_after(datetime.fromisoformat(f"{after}Z"))
        second = repeat.first_after(first)

    assert [first, second] == [datetime.fromisoformat(f"{one}Z") for one in expected]


def test_a_weekly_task_delivers_on_two_mondays_across_a_restart_with_nothing_run_twice(own_rig, tmp_path):
    clock = Clock(tmp_path)
    rig = own_rig(start=False)
    rig.server.program = clock.program
    rig.server.start()
    rig.model.says(REPORT, "Done.", REPORT, "Done.")
    task = Task.make(rig, repeat=MONDAYS)
    first_monday = next_of(task)
    days_to_go = math.ceil((first_monday - datetime.now(UTC)) / timedelta(days=1))
    assert (first_monday.strftime("%A %H:%M"), task.runs) == ("Monday 08:00", [])

    clock.move_to_day(days_to_go)
    rig.server.post("create", make_plan())
    task.run.reaches("review")
    task.run.must("accept")
    for days in (days_to_go, days_to_go + 7):
        rig.server.stop(signal.SIGKILL)
        clock.move_to_day(days)
        rig.server.start()
    wait_until(lambda: next_of(task).date() == first_monday.date() + timedelta(days=14), timeout=60)
    task.run.reaches("review")
    task.run.must("accept")

    assert [run["state"] for run in task.runs] == ["accepted", "accepted"]
    assert (rig.workspace / "report.md").read_text() == "Sales are up\n" * 2


def test_after_many_missed_times_it_runs_once_on_the_approved_terms(memory_rig):
    memory_rig.model.says(REPORT, "Done.")
    task = Task.make(memory_rig, repeat={"every": "Day", "at": "8:00"}, maxCostUsd=2, checks=["test -f report.md"])
    assert task.read()["repeat"] == {"every": "day", "on": None, "at": "08:00"}

    take_its_turn(task, since=timedelta(days=9))

    run = task.run.reaches("review")
    assert (run["maxCostUsd"], run["confined"], run["checks"][0]["passed"]) == (2, True, True)
    assert len(task.runs) == 1


def test_a_crash_just_after_its_run_was_stored_does_not_run_it_again(memory_rig):
    memory_rig.model.says(REPORT, "Done.")
    task = Task.make(memory_rig, repeat=MONDAYS)
    take_its_turn(task)
    task.run.reaches("review")
    task.run.must("accept")

    assert take_its_turn(task, since=timedelta(hours=1))["skippedAt"] is None
    assert len(task.runs) == 1


def test_it_is_skipped_and_says_so_while_its_last_result_waits(memory_rig):
    memory_rig.model.says(REPORT, "Done.", REPORT, "Done.")
    task = Task.make(memory_rig, repeat=MONDAYS)
    take_its_turn(task)
    task.run.reaches("review")

    assert take_its_turn(task)["skippedAt"]
    assert "still waiting for you" in memory_rig.server.operator.get("/agents/hermes/today").text
    task.run.must("accept")
    assert len(task.runs) == 1
    assert take_its_turn(task)["skippedAt"] is None
    assert len(task.runs) == 2


def test_one_that_cannot_start_says_why_in_today_and_keeps_its_times(memory_rig):
    task = Task.make(memory_rig, repeat=MONDAYS)
    memory_rig.workspace.rmdir()

    assert "is not there" in take_its_turn(task)["problem"]
    assert [one["kind"] for one in memory_rig.server.operator.get("/__needs").json()["needs"]] == ["task"]


def test_a_paused_one_has_no_next_time_until_it_is_resumed(memory_rig):
    task = Task.make(memory_rig, repeat=MONDAYS)
    before = task.read()["nextAt"]

    assert task.post("pause").json()["task"]["nextAt"] is None
    assert task.post("resume").json()["task"]["nextAt"] == before
    assert Task.make(memory_rig).post("pause").json()["code"] == "wrong_state"


def test_one_that_belongs_to_a_mission_ends_with_it(memory_rig):
    mission = memory_rig.server.post("create", make_plan()).json()["mission"]
    task = Task.make(memory_rig, repeat=MONDAYS, missionId=mission["id"])

    memory_rig.server.post("verdict", {"missionId": mission["id"], "achieved": True})

    wait_until(lambda: task.read()["nextAt"] is None)
    assert task.post("resume").json()["code"] == "wrong_state"


def test_a_mission_that_is_missing_for_a_while_costs_it_only_the_times_in_between(memory_rig):
    server = memory_rig.server
    task = Task.make(memory_rig, repeat=MONDAYS, missionId=server.post("create", make_plan()).json()["mission"]["id"])
    stored = server.stored()
    server.file.unlink()

    assert "no mission" in take_its_turn(task)["problem"]
    server.write(stored)
    assert take_its_turn(task)["runId"]


def test_in_another_time_zone_it_keeps_to_the_clock_there(memory_rig, settings):
    task = Task.make(memory_rig, repeat=MONDAYS)

    settings.TIME_ZONE = "Asia/Kathmandu"
    live.changes.ring()

    wait_until(lambda: next_of(task).astimezone(UTC).time() == time(2, 15))


def test_where_nothing_can_be_confined_it_repeats_only_with_the_operators_word(memory_rig, monkeypatch):
    approved_as_confined = Task.make(memory_rig, repeat=MONDAYS)
    monkeypatch.setattr("core.confinement.methods.method_here", lambda: None)

    assert "cannot confine" in take_its_turn(approved_as_confined)["problem"]
    assert approved_as_confined.runs == []
    assert request_task(memory_rig, repeat=MONDAYS).json()["code"] == "confirmation_required"
    assert request_task(memory_rig, repeat=MONDAYS, unconfined=True).status_code == 201
