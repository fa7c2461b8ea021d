"""The deadlines and the operator's dated goals, as a file that a calendar can import again without doubling them."""

from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime, timedelta
from hashlib import sha256

from django.utils import timezone

from core.redaction import plain
from missions.document import Mission

# The number must fit in 31 bits, which seconds since 1970 soon will not.
_SEQUENCE_BEGAN = datetime(2020, 1, 1, tzinfo=UTC)


def calendar_of(missions: Iterable[Mission]) -> bytes:
    # It is imported on first use, so that a server that is never asked for a calendar does not carry it.
    from icalendar import Calendar, Event

    now = timezone.now()
    calendar = Calendar(version="2.0", prodid="-//Mission Control//EN")
    for mission in missions:
        for goal_id, day, summary, description in _dates_in(mission):
            event = Event()
            event.add("uid", f"{sha256(ascii((mission.id, goal_id)).encode()).hexdigest()[:32]}@mission-control")
            event.add("dtstamp", now)
            # A calendar moves an event that it knows only if this number has risen.
            event.add("sequence", int((now - _SEQUENCE_BEGAN).total_seconds()))
            event.add("dtstart", day)
            event.add("dtend", day + timedelta(days=1))
            event.add("summary", " ".join(plain(summary).split()))
            event.add("description", plain(description).strip())
            event.add("transp", "TRANSPARENT")
            calendar.add_component(event)
    return bytes(calendar.to_ical())


def _dates_in(mission: Mission) -> Iterator[tuple[str | None, date, str, str]]:
    if mission.deadline:
        yield None, timezone.localdate(mission.deadline), f"Deadline: {mission.title}", mission.outcome
    for goal in mission.goals:
        if goal.due and (goal.is_human or goal.attended):
            yield goal.id, goal.due, f"{'Done: ' * goal.done}{goal.title}", f"{mission.title}\n{goal.done_when}"
