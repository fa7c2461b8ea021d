"""Deadlines are calendar days in the local time zone. The file holds instants in UTC."""

import re
import warnings
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from dateutil import parser
from django.utils import dateformat, timezone

# Years outside this range are mistakes, and overflow when they change time zone.
PLAUSIBLE_YEARS = range(1970, 9000)
# As seconds this is the year 5138 and as milliseconds 1973, so it tells the two apart.
EPOCH_MILLISECONDS_FROM = 10**11


def now() -> datetime:
    """The present, to the millisecond, as the file keeps it."""
    moment = timezone.now()
    return moment.replace(microsecond=moment.microsecond // 1000 * 1000)


def deadline_after(start: datetime, days: int) -> datetime:
    # Adding to a local time moves the wall clock, so a clock change cannot shift the day.
    return (timezone.localtime(start) + timedelta(days=days)).astimezone(UTC)


def days_between(start: datetime, end: datetime) -> int:
    return (timezone.localdate(end) - timezone.localdate(start)).days


def start_of(day: date) -> datetime:
    return timezone.make_aware(datetime.combine(day, time.min)).astimezone(UTC)


def day_in_words(day: date) -> str:
    return dateformat.format(day, "D j M" if day.year == timezone.localdate().year else "D j M Y")


def in_days(days: int) -> str:
    return f"{days} day{'s' * (days != 1)}"


def to_iso(moment: datetime | None) -> str | None:
    if moment is None:
        return None
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def parse(text: str) -> datetime | None:
    """Read a date in any spelling that has one meaning. A time with no zone is local."""
    with suppress(ValueError, OverflowError, OSError, ArithmeticError, parser.UnknownTimezoneWarning):
        moment = _parse(text.strip().upper())
        if moment and moment.year in PLAUSIBLE_YEARS:
            return (moment if moment.tzinfo else timezone.make_aware(moment)).astimezone(UTC)
    return None


def parse_day(text: str) -> date | None:
    return timezone.localdate(moment) if (moment := parse(text)) else None


def _parse(text: str) -> datetime | None:
    if re.fullmatch(r"[0-9]{10,13}(\.[0-9]+)?", text):
        epoch = float(text)
        return datetime.fromtimestamp(epoch / 1000 if epoch >= EPOCH_MILLISECONDS_FROM else epoch, UTC)
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    if len(text) > 80 or not (year := re.search(r"(?<![0-9])[0-9]{4}(?![0-9])", text)):
        return None
    # JavaScript writes GMT+0200 (Name) for two hours east, which dateutil would take for west.
    text = re.sub(r"(?:GMT|UTC)(?=[+-])| \(.*\)$", "", text)
    # Two readings that differ in day order and in defaults agree only on a date that needs no guess.
    with warnings.catch_warnings(action="error", category=parser.UnknownTimezoneWarning):
        one = parser.parse(text, default=datetime.min)  # noqa: DTZ901
        other = parser.parse(text, default=datetime(4, 3, 2), dayfirst=year.start() > 0)  # noqa: DTZ001
    return one if one == other else None


@dataclass(frozen=True)
class Countdown:
    """Days from today to a deadline's day. A mission is overdue only once that day has ended."""

    days_left: int

    @property
    def is_overdue(self) -> bool:
        return self.days_left < 0

    def __str__(self) -> str:
        if self.days_left == 0:
            return "due today"
        return f"{in_days(abs(self.days_left))} {'overdue' if self.is_overdue else 'left'}"


def countdown(deadline: datetime, *, at: datetime | None = None) -> Countdown:
    return Countdown(days_between(at or now(), deadline))


def countdown_to(day: date) -> Countdown:
    return Countdown((day - timezone.localdate()).days)
