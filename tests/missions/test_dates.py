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


def test_the_server_counts_in_the_machines_time_zone(own_server):
    server = own_server(env={"TZ": "America/Los_Angeles"}).start()
    # One of these spans a clock change, whenever the test runs.
    for days in (90, 180, 270):
        mission = server.post("create", make_plan(deadline_days=days)).json()["mission"]
        start, end = (
            datetime.fromisoformat(mission[k]).astimezone(LOS_ANGELES) for k in ("created_at", "deadline_iso")
        )

        assert (end.date() - start.date()).days == days
        assert end.time() == start.time() or start.hour == 2
        assert f'datetime="{end.date()}"' in server.visitor.get("/agents/hermes").text
