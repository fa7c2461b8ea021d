"""Sample missions for the demo. They are in no file that a write can reach."""

from dataclasses import replace
from datetime import date, datetime, timedelta
from functools import lru_cache
from importlib.resources import files

from django.utils import timezone

from missions import dates
from missions.document import Mission, Store
from missions.store import codec, reader

# The samples are written as of this day, and moved so that it is always today.
WRITTEN_ON = date(2026, 3, 13)


def demo_store() -> Store:
    return _store_as_of(timezone.localdate())


@lru_cache(maxsize=1)
def _store_as_of(today: date) -> Store:
    store = reader.read(codec.decode(files(__name__).joinpath("missions.json").read_bytes()) or {}).store
    days = (today - WRITTEN_ON).days
    return replace(store, missions={key: _moved(mission, days) for key, mission in store.missions.items()})


def _moved(mission: Mission, days: int) -> Mission:
    def move(moment: datetime | None) -> datetime | None:
        return moment and dates.deadline_after(moment, days)

    def move_day(day: date | None) -> date | None:
        return day and day + timedelta(days)

    goals = tuple(
        replace(goal, done_at=move(goal.done_at), due=move_day(goal.due), not_before=move_day(goal.not_before))
        for goal in mission.goals
    )
    verdict = mission.verdict and replace(mission.verdict, at=move(mission.verdict.at))
    created_at, deadline = move(mission.created_at), move(mission.deadline)
    return replace(mission, goals=goals, verdict=verdict, created_at=created_at, deadline=deadline)
