from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from missions import dates
from tests.support.plans import make_plan

LOS_ANGELES = ZoneInfo("America/Los_Angeles")


@pytest.mark.parametrize(
    ("now", "said"),
    [
        ("2027-03-10 23:30", "7 days left"),
        ("2027-03-16 00:00", "1 day left"),
        ("2027-03-17 23:59", "due today"),
        ("2027-03-18 00:00", "1 day overdue"),
    ],
)
def test_seven_days_across_a_clock_change(now, said):
    with timezone.override(LOS_ANGELES):
        deadline = dates.deadline_after(datetime.fromisoformat("2027-03-11T07:30:00Z"), 7)

        assert dates.to_iso(deadline) == "2027-03-18T06:30:00.000Z"
        assert str(dates.countdown(deadline, at=datetime.fromisoformat(now).replace(tzinfo=LOS_ANGELES))) == said


def test_deadline_keeps_the_local_time_of_day_and_the_board_shows_the_local_date(app, settings, monkeypatch):
    settings.TIME_ZONE = "America/Los_Angeles"
    monkeypatch.setattr(dates, "now", lambda: datetime.fromisoformat("2027-03-11T07:30:00Z"))

    mission = app.post("create", make_plan(deadline_days=7)).json()["mission"]

    assert mission["deadline_iso"] == "2027-03-18T06:30:00.000Z"
    assert 'datetime="2027-03-17"' in app.visitor.get("/agents/hermes").text


def test_the_time_zone_is_the_machines(own_server):
    program = own_server(env={"TZ": "America/Los_Angeles"})

    assert "TIME_ZONE = 'America/Los_Angeles'" in program.run("diffsettings").stdout
