"""A goal does not start before its date."""

from datetime import UTC, date, datetime, timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from core import live
from missions import dates
from runs.autopilot import pilot
from tests.support.autopilot import Piloted
from tests.support.plans import make_goal, make_plan


@pytest.fixture
def day():
    return timezone.localdate() + timedelta(days=3)


@pytest.fixture
def move_to(monkeypatch):
    def move(moment):
        real_now = timezone.now
        ahead = moment - real_now()
        monkeypatch.setattr(timezone, "now", lambda: real_now() + ahead)

    return move


def create(app, day, **fields):
    goals = [make_goal(1, not_before=str(day), **fields), make_goal(2)]
    return app.post("create", make_plan(mini_goals=goals)).json()["mission"]


def first_goal(app):
    return app.missions()["mission"]["mini_goals"][0]


def test_goal_is_ready_from_the_start_of_its_day_with_no_change_to_the_file(app, day, move_to):
    create(app, day)
    move_to(dates.start_of(day) - timedelta(hours=1))
    assert first_goal(app)["ready"] is False
    assert f"Waits until {dates.day_in_words(day)}" in app.operator.get("/agents/hermes").text
    assert f"Not before {day}: 1. Finish step 1" in call_command("status")

    move_to(dates.start_of(day))

    assert first_goal(app)["ready"] is True
    assert "Waits until" not in app.operator.get("/agents/hermes").text
    assert "Next: 1. Finish step 1" in call_command("status")


def test_own_goal_needs_the_operator_only_from_its_day(app, day, move_to):
    create(app, day, actor="human")
    assert app.operator.get("/__needs").json()["needs"] == []

    move_to(dates.start_of(day))

    assert [need["title"] for need in app.operator.get("/__needs").json()["needs"]] == ["Finish step 1"]


def test_date_is_stored_exported_and_edited_away(app, day):
    mission = create(app, day)
    assert app.stored()["missions"][mission["id"]]["mini_goals"][0]["not_before"] == str(day)
    assert "**Not before:**" in app.operator.get("/__hermes_missions/export").text
    assert str(day) not in app.operator.get("/agents/hermes/editor", params={"from": mission["id"]}).text
    editable = app.operator.get("/__hermes_missions/edit").json()
    editable["mini_goals"][0]["not_before"] = None

    app.post("edit", editable).raise_for_status()

    assert "not_before" not in first_goal(app)
    assert first_goal(app)["ready"] is True


def test_goal_can_still_be_run_by_hand_and_the_page_says_that_it_is_early(app, day):
    goal_id = create(app, day)["mini_goals"][0]["id"]

    form = app.operator.get("/agents/hermes/run", params={"goal": goal_id}).text

    assert f"This goal waits until {dates.day_in_words(day)}." in form


@pytest.mark.parametrize(
    ("zone", "day", "start"),
    [
        ("Europe/Prague", date(2027, 3, 29), datetime(2027, 3, 28, 22, tzinfo=UTC)),
        # The clocks go from 24:00 to 01:00, so this day has no midnight.
        ("America/Santiago", date(2027, 9, 5), datetime(2027, 9, 5, 4, tzinfo=UTC)),
    ],
)
def test_day_starts_in_local_time_across_a_change_of_the_clocks(zone, day, start):
    with timezone.override(zone):
        assert dates.start_of(day) == start


def test_autopilot_waits_for_the_date_and_wakes_on_it_with_nothing_changed(memory_rig, day, move_to, monkeypatch):
    monkeypatch.setattr(live, "LONGEST_NAP", 0.05)
    mission = Piloted(memory_rig, goal2={"not_before": str(day)}).start()
    assert mission.rests() == ["review", None, None]
    assert mission.status_of(2)["reason"] == f"Waits until {dates.day_in_words(day)}."
    assert mission.read()["reason"] == f"It goes on by itself on {dates.day_in_words(day)}."
    assert memory_rig.server.on_loop(pilot.catch_up()) == dates.start_of(day)

    move_to(dates.start_of(day))

    mission.reaches(3, "review")
    assert memory_rig.server.on_loop(pilot.catch_up()) is None


def test_date_that_is_given_to_a_queued_goal_takes_it_out_of_the_line(memory_rig, day):
    mission = Piloted(memory_rig, {1: [], 2: []})
    first = mission.crew.hold(1)
    mission.start(parallel=1).reaches(2, "queued")

    mission.edit(2, not_before=str(day))
    first.release()
    assert mission.rests() == ["review", None]

    editable = memory_rig.server.operator.get("/__hermes_missions/edit").json()
    editable["mini_goals"][1]["not_before"] = None
    memory_rig.server.post("edit", editable).raise_for_status()
    mission.reaches(2, "review")
