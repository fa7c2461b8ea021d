import uuid
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from itertools import count

from django.db import models
from django.utils import timezone
from django.utils.text import Truncator

from agents.models import AgentRecord
from core.parts import optional_part, part
from runs.models import parts
from runs.models.examination import Examiner

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
LONGEST_TITLE = 120


class Every(models.TextChoices):
    DAY = "day"
    WEEKDAY = "weekday"
    WEEK = "week"


@dataclass(frozen=True)
class Repeat:
    """Its time is by this computer's clock."""

    every: Every
    at: time
    # Only a weekly one has a day.
    on: str | None = None

    def __str__(self) -> str:
        return f"Every {self.on.capitalize() if self.on else self.every} at {self.at:%H:%M}"

    def first_after(self, moment: datetime) -> datetime:
        """A time that the clocks skip comes an hour later, and one that they show twice counts only the first time."""
        zone = timezone.get_current_timezone()
        days = (moment.astimezone(zone).date() + timedelta(days=ahead) for ahead in count())
        times = (datetime.combine(day, self.at, zone) for day in days if WEEKDAYS[day.weekday()] in self._days)
        # Two times in one zone are compared by their clock faces, which a change of the clocks puts out of order.
        return next(in_utc for one in times if (in_utc := one.astimezone(UTC)) > moment)

    @property
    def _days(self) -> tuple[str | None, ...]:
        return {Every.DAY: WEEKDAYS, Every.WEEKDAY: WEEKDAYS[:5], Every.WEEK: (self.on,)}[self.every]


class Task(AgentRecord):
    """A job that needs no plan, with all that the operator approved for it. Each of its runs is made from this."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    text = models.TextField()
    mission_id = models.TextField(blank=True)
    workspace = models.TextField()
    # The names in that folder of the files that came with it.
    attached = models.JSONField(default=list)
    is_in_copy = models.BooleanField(default=True)
    branch = models.TextField(blank=True)
    model = models.TextField(blank=True)
    # An `agents.personas.persona.Casting`, so that each run gets the persona as it was approved.
    persona = models.JSONField(null=True, blank=True)
    contract = models.JSONField(default=dict)
    terms = part(parts.Terms)
    budget = part(parts.Budget)
    verification = part(parts.Verification)
    examiner = optional_part(Examiner)

    repeat = optional_part(Repeat)
    # The operator has agreed that it may repeat on a computer that cannot confine commands.
    unconfined = models.BooleanField(default=False)
    # It is null unless it repeats and is not paused.
    next_at = models.DateTimeField(null=True, blank=True, db_index=True)
    # Its last time, if that passed without a run. Without a `problem`, the run before was still open.
    skipped_at = models.DateTimeField(null=True, blank=True)
    problem = models.TextField(blank=True)

    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return Truncator(" ".join(self.text.split())).chars(LONGEST_TITLE)

    @property
    def is_paused(self) -> bool:
        return bool(self.repeat) and not self.next_at
