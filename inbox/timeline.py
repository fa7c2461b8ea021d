"""What happened in the missions, the newest first."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from core.caller import Caller
from inbox.models import Event
from missions.document import Mission


@dataclass(frozen=True)
class Moment:
    at: datetime
    mission_id: str
    goal_id: str
    title: str
    what: str
    words: str = ""
    run_id: UUID | None = None


def timeline_of(mission: Mission, caller: Caller, *, most: int) -> list[Moment]:
    return _newest(caller, [mission], most, mission_id=mission.id)


def timeline_of_all(in_progress: Iterable[Mission], caller: Caller, *, most: int) -> list[Moment]:
    """A run can go on after its mission has been archived, so the runs of every mission count."""
    return _newest(caller, in_progress, most)


def _newest(caller: Caller, missions: Iterable[Mission], most: int, **which: str) -> list[Moment]:
    columns = ("at", "mission_id", "goal_id", "title", "what", "words", "run_id")
    events = Event.objects.filter(**which).values(*columns)[:most] if caller.sees_private else ()
    moments = [*(Moment(**event) for event in events), *(one for mission in missions for one in _in_the_file(mission))]
    return sorted(moments, key=lambda moment: moment.at, reverse=True)[:most]


def _in_the_file(mission: Mission) -> Iterator[Moment]:
    """So a tick shows whichever program made it."""
    if mission.verdict and mission.verdict.at:
        yield Moment(mission.verdict.at, mission.id, "", mission.title, str(mission.verdict), mission.verdict.note)
    for goal in mission.goals:
        if goal.done_at:
            yield Moment(goal.done_at, mission.id, goal.id, goal.title, "Done")
    if mission.created_at:
        yield Moment(mission.created_at, mission.id, "", mission.title, "Mission began")
