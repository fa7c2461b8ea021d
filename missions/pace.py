"""Whether a mission is keeping up with its deadline. Where a date is missing it says less, and never guesses."""

from dataclasses import dataclass
from datetime import date, timedelta

from django.utils import timezone

from missions import dates
from missions.document import Mission

CHART_WIDTH, CHART_HEIGHT = 300, 72

Point = tuple[float, float]


@dataclass(frozen=True)
class Pace:
    """Days are counted from the mission's first, which is day 0."""

    start: date
    span: int
    today: int
    total: int
    done: int
    # The day of each tick, in order. `None` where any tick has no date.
    ticks: tuple[int, ...] | None

    @property
    def lead(self) -> int | None:
        """Whole days ahead, or behind if negative. At a steady pace, goal k is due on day k x span / total."""
        if self.done == self.total:
            return self.span - self.ticks[-1] if self.ticks else None
        ahead = (self.done * self.span - self.today * self.total) // self.total
        behind = (self.today * self.total - (self.done + 1) * self.span) // self.total
        return max(ahead, 0) - max(behind, 0)

    @property
    def is_behind(self) -> bool:
        return self.done < self.total and (self.lead or 0) < 0

    def __str__(self) -> str:
        if self.lead is None:
            return ""
        days = dates.in_days(abs(self.lead))
        if self.done == self.total:
            return f"Finished {days} {'early' if self.lead > 0 else 'late'}" if self.lead else "Finished on the day"
        return f"{days} {'ahead' if self.lead > 0 else 'behind'}" if self.lead else "On pace"

    @property
    def next_due(self) -> date:
        return self.start + timedelta(days=-(-(self.done + 1) * self.span // self.total))

    @property
    def tick_days(self) -> list[date]:
        return [self.start + timedelta(days=day) for day in self.ticks or ()]

    @property
    def _last_day(self) -> int:
        return self.ticks[-1] if self.ticks and self.done == self.total else self.today

    def _point(self, day: int, count: int) -> Point:
        width = max(self.span, self._last_day, *(self.ticks or ()))
        return round(CHART_WIDTH * day / width, 1), round(CHART_HEIGHT * (1 - count / self.total), 1)

    @property
    def deadline_point(self) -> Point:
        return self._point(self.span, self.total)

    @property
    def latest_point(self) -> Point:
        return self._point(self._last_day, self.done)

    @property
    def steps(self) -> str:
        """The burn-up line, as an SVG polyline's points."""
        if self.ticks is None:
            return ""
        corners = [self._point(day, count + rise) for count, day in enumerate(self.ticks) for rise in (0, 1)]
        return " ".join(f"{x},{y}" for x, y in (self._point(0, 0), *corners, self.latest_point))


def pace_of(mission: Mission) -> Pace | None:
    start = mission.created_at
    if not (start and mission.deadline and mission.goals) or (span := dates.days_between(start, mission.deadline)) < 1:
        return None
    ticked = [goal.done_at for goal in mission.goals if goal.done]
    days = sorted(max(0, dates.days_between(start, moment)) for moment in ticked if moment)
    return Pace(
        start=timezone.localdate(start),
        span=span,
        today=max(0, dates.days_between(start, dates.now())),
        total=len(mission.goals),
        done=len(ticked),
        ticks=tuple(days) if len(days) == len(ticked) else None,
    )


def awaits_verdict(mission: Mission) -> bool:
    """A verdict that was given before the last tick, or before a deadline that was then moved, is asked for again."""
    if mission.is_complete:
        ended_at = max(filter(None, (goal.done_at for goal in mission.goals)), default=None)
    elif mission.deadline and dates.countdown(mission.deadline).is_overdue:
        ended_at = mission.deadline
    else:
        return False
    return mission.verdict is None or bool(ended_at and mission.verdict.at and mission.verdict.at < ended_at)
