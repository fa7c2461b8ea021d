"""Sends each piece of news once. It only listens, so a slow or broken service holds up nothing else."""

import asyncio
from datetime import datetime, time, timedelta

from django.utils import timezone

from core import background
from inbox.models import Destination, Told
from inbox.notifications.news import news
from inbox.notifications.sending import send_each

# What arrives within this time goes in one message, and what passes within it is never sent.
GATHER_SECONDS = 2.0
MOST_LINES = 10
REMEMBERED = timedelta(days=60)
# A message that fails is tried again after as long as its news is old, so the waits double.
SHORTEST_WAIT = timedelta(seconds=10)
LONGEST_WAIT = timedelta(minutes=30)
GIVEN_UP_AFTER = timedelta(days=1)


async def tell() -> datetime | None:
    """Gives the time at which it must look again, even if nothing has changed."""
    if not await background.in_database(Destination.objects.exists):
        return None
    if await background.in_thread(lambda: _untold(news())):
        await asyncio.sleep(GATHER_SECONDS)
        await background.in_thread(_send_news)
    elif any(moment <= timezone.now() for moment in await background.in_database(_next_tries)):
        await background.in_thread(_send_news)
    # A goal falls due at midnight, when nothing else need change.
    midnight = timezone.make_aware(datetime.combine(timezone.localdate() + timedelta(days=1), time.min))
    return min([midnight, *await background.in_database(_next_tries)])


def mark_as_told(current: dict[str, str]) -> list[str]:
    """Gives the keys that had not been told before."""
    untold = _untold(current)
    Told.objects.bulk_create([Told(key=key) for key in untold], ignore_conflicts=True)
    Told.objects.filter(at__lt=timezone.now() - REMEMBERED).exclude(key__in=current).delete()
    return list(untold)


def _send_news() -> None:
    """Each destination gets what is new, and what it is owed, if that is still true."""
    current = news()
    # Nothing is owed while it is being sent, so that a crash cannot have it sent twice.
    new = mark_as_told(current)
    destinations = list(Destination.objects.all())
    Destination.objects.update(owed=[])
    recent = Told.objects.filter(key__in=current, at__gt=timezone.now() - GIVEN_UP_AFTER)
    worth_sending = set(recent.values_list("key", flat=True))
    due = {one: [*new, *(key for key in one.owed if key in worth_sending)] for one in destinations}
    send_each({one: _message([current[key] for key in keys]) for one, keys in due.items() if keys})
    for destination, keys in due.items():
        if destination.failed_at:
            Destination.objects.filter(pk=destination.pk).update(owed=keys)


def _message(lines: list[str]) -> str:
    more = [f"And {len(lines) - MOST_LINES} more."] if len(lines) > MOST_LINES else []
    return "\n".join([*lines[:MOST_LINES], *more])


def _next_tries() -> list[datetime]:
    return [_next_try(destination) for destination in Destination.objects.exclude(owed=[])]


def _next_try(destination: Destination) -> datetime:
    newest = Told.objects.filter(key__in=destination.owed).order_by("at").last()
    if not (newest and destination.failed_at):
        # A test message has gone through since.
        return timezone.now()
    return destination.failed_at + min(max(destination.failed_at - newest.at, SHORTEST_WAIT), LONGEST_WAIT)


def _untold(current: dict[str, str]) -> dict[str, str]:
    told = set(Told.objects.filter(key__in=current).values_list("key", flat=True))
    return {key: line for key, line in current.items() if key not in told}
