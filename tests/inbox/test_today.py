"""What happened, what the agents are doing, and the calendar."""

import re
from datetime import date, timedelta

from django.utils import timezone
from icalendar import Calendar

from agents.events import Notice
from inbox.pages import SEEN_COOKIE
from tests.support.memory_driver import MemoryDriver
from tests.support.plans import make_goal, make_plan
from tests.support.runs import Run, goal_ids


def part(page, start, end):
    return page.partition(f'id="{start}"')[2].partition(end)[0]


def news(app, seen=""):
    page = app.operator.get("/agents/hermes/today", headers={"Cookie": f"{SEEN_COOKIE}={seen}"}).text
    return re.findall("<strong>(.*?)</strong>", part(page, "new-events", "</ol>"))


def events(app):
    response = app.operator.get("/__hermes_missions/calendar")
    assert response.headers["content-type"].startswith("text/calendar")
    return {
        str(one["uid"]): (str(one["summary"]), one["dtstart"].dt) for one in Calendar.from_ical(response.text).events
    }


def test_timeline_has_runs_rulings_ticks_and_reports_the_newest_first(app, memory_rig):
    Run.reviewed(memory_rig, "touch a").must("accept")
    app.agent.post("/__hermes_missions/report", json={"goalId": goal_ids(memory_rig)[2], "note": "It is in"})
    happened = [
        "An agent reported it as ready",
        "Run accepted",
        "Done",
        "Ready for review",
        "Judge's opinion: done",
        "Run started with Hermes",
        "Mission began",
    ]

    assert news(app) == happened
    assert (
        re.findall("<strong>(.*?)</strong>", part(app.operator.get("/agents/hermes").text, "timeline", "</ol>"))
        == happened
    )
    assert "It is in" not in app.visitor.get("/agents/hermes").text


def test_agents_notice_is_on_the_timeline(app, memory_rig, monkeypatch):
    converse = MemoryDriver.converse

    async def with_a_notice(driver, spec):
        yield Notice("It changed its model.")
        async for event in converse(driver, spec):
            yield event

    monkeypatch.setattr(MemoryDriver, "converse", with_a_notice)

    Run.start(memory_rig).reaches("review")

    assert "Notice from Hermes" in news(app)


def test_only_what_happened_since_the_last_look_is_news(app, memory_rig):
    first = goal_ids(memory_rig)[0]
    seen = timezone.now().isoformat()
    assert news(app, seen) == []

    app.post("tick", {"goalId": first})

    assert news(app, seen) == ["Done"]
    assert news(app, "garbled") == ["Done", "Mission began"]


def test_agents_goal_is_ready_to_run_and_then_at_work(app, memory_rig):
    goal_ids(memory_rig)

    def agents():
        return re.findall(
            r'"eyebrow[^>]*>([^<]*)', part(app.operator.get("/agents/hermes/today").text, "agents", "</ul>")
        )

    assert agents() == ["Ready to run"]
    Run.start_held(memory_rig)
    assert agents() == ["Hermes · Running"]


def test_calendar_has_the_missions_in_progress_and_its_events_keep_their_ids(app):
    app.post("create", make_plan(title="Archived"))
    goals = [make_goal(1, due="2031-03-01"), make_goal(2, title="Post, then;\nEND:VEVENT", due="2031-03-02")]
    app.post("create", make_plan(title="Beside", mini_goals=goals))
    editable = app.operator.get("/__hermes_missions/edit").json()
    app.post("create", make_plan(title="Active", keep=True))
    before = events(app)
    assert [summary for summary, _ in before.values()] == [
        "Deadline: Active",
        "Deadline: Beside",
        "Post, then; END:VEVENT",
    ]

    editable["mini_goals"][1] |= {"title": "Post", "due": "2031-04-05"}
    app.post("edit", editable | {"mini_goals": editable["mini_goals"][::-1]}).raise_for_status()

    assert list(events(app)) == list(before)
    assert list(events(app).values())[-1] == ("Post", date(2031, 4, 5))


def test_calendar_that_is_fetched_later_has_a_higher_sequence(app, monkeypatch):
    def sequence():
        return int(re.search(r"SEQUENCE:(\d+)", app.operator.get("/__hermes_missions/calendar").text)[1])

    app.post("create", make_plan())
    first, later = sequence(), timezone.now() + timedelta(seconds=1)
    monkeypatch.setattr(timezone, "now", lambda: later)

    assert first < sequence() < 2**31
