"""Whether a mission is keeping up with its deadline. Where a date is missing it says less, and never guesses."""

from dataclasses import dataclass
from datetime import date, timedelta

from django.utils import timezone

from missions import dates
from missions.document import Goal, Mission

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
    # The open goal that is due first, and the latest date for which a finished one was due.
    first_due: Goal | None = None
    met_up_to: date | None = None
    # What must be done first to get the mission on: that goal, or one that it waits for.
    held_up_by: Goal | None = None
    # While no goal is ready, the date for which the next one waits.
    resumes_on: date | None = None
    # The mission counts something, and the count has not reached its target.
    is_short_of_target: bool = False

    @property
    def lead(self) -> int | None:
        """Whole days ahead, or behind if negative.

        It goes by the due dates while an open goal has one. Otherwise goal k is due on day k x span / total.
        """
        if self.done == self.total:
            return self.span - self.ticks[-1] if self.ticks else None
        if self.first_due:
            slack = min((self.next_due - self.start).days, self.span) - self.today
            earned = (self.met_up_to - self.start).days - self.today if self.met_up_to else 0
            return min(slack, max(earned, 0))
        ahead = (self.done * self.span - self.today * self.total) // self.total
        behind = (self.today * self.total - (self.done + 1) * self.span) // self.total
        return max(ahead, 0) - (0 if self.resumes_on else max(behind, 0))

    @property
    def is_behind(self) -> bool:
        return self.done < self.total and (self.lead or 0) < 0

    def __str__(self) -> str:
        if self.lead is None:
            return ""
        days = dates.in_days(abs(self.lead))
        if self.is_short_of_target and self.lead >= 0:
            # Ticks say nothing about the count, so beside it they claim no lead.
            return "Goals on time"
        if self.done == self.total:
            return f"Finished {days} {'early' if self.lead > 0 else 'late'}" if self.lead else "Finished on the day"
        return f"{days} {'ahead' if self.lead > 0 else 'behind'}" if self.lead else "On pace"

    @property
    def next_due(self) -> date:
        if self.first_due and self.first_due.due:
            return self.first_due.due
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
    dated = sorted((goal for goal in mission.goals if goal.due), key=lambda goal: goal.due or date.max)
    first_due = next((goal for goal in dated if not goal.done), None)
    awaited = None if mission.next_goal else mission.next_to_start
    return Pace(
        start=timezone.localdate(start),
        span=span,
        today=max(0, dates.days_between(start, dates.now())),
        total=len(mission.goals),
        done=len(ticked),
        ticks=tuple(days) if len(days) == len(ticked) else None,
        first_due=first_due,
        met_up_to=max((goal.due for goal in dated if goal.done and goal.due), default=None),
        held_up_by=_first_step_to(first_due, mission) if first_due else mission.next_goal,
        resumes_on=awaited.not_before if awaited else None,
        is_short_of_target=bool(mission.measure and mission.measure.current < mission.measure.target),
    )


def _first_step_to(goal: Goal, mission: Mission) -> Goal:
    while waited_for := mission.waits_for(goal):
        goal = waited_for[0]
    return goal


def awaits_verdict(mission: Mission) -> bool:
    """A verdict that was given before the last tick, or before a deadline that was then moved, is asked for again."""
    if not mission.is_complete:
        return bool(mission.deadline and dates.countdown(mission.deadline).is_overdue) and not mission.is_settled
    last_tick = max(filter(None, (goal.done_at for goal in mission.goals)), default=None)
    return mission.verdict is None or bool(last_tick and mission.verdict.at and mission.verdict.at < last_tick)
