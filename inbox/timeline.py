"""What happened in the missions, the newest first."""

from collections.abc import Iterable, Iterator
from functools import partial

from core.caller import Caller
from inbox.models import Event
from missions.document import Mission


def timeline_of(mission: Mission, caller: Caller, *, most: int) -> list[Event]:
    return _newest(caller, [mission], most, mission_id=mission.id)


def timeline_of_all(in_progress: Iterable[Mission], caller: Caller, *, most: int) -> list[Event]:
    """A run can go on after its mission has been archived, so the runs of every mission count."""
    return _newest(caller, in_progress, most)


def _newest(caller: Caller, missions: Iterable[Mission], most: int, **which: str) -> list[Event]:
    stored = Event.objects.filter(**which)[:most] if caller.sees_private else ()
    events = [*stored, *(one for mission in missions for one in _in_the_file(mission))]
    return sorted(events, key=lambda event: event.at, reverse=True)[:most]


def _in_the_file(mission: Mission) -> Iterator[Event]:
    """These are never stored. They are read from `missions.json`, so a tick shows whichever program made it."""
    event = partial(Event, mission_id=mission.id, title=mission.title)
    if (verdict := mission.verdict) and verdict.at:
        yield event(at=verdict.at, what=str(verdict), words=verdict.note)
    for goal in mission.goals:
        if goal.done_at:
            yield event(at=goal.done_at, what="Done", goal_id=goal.id, title=goal.title)
    if mission.created_at:
        yield event(at=mission.created_at, what="Mission began")
