"""Sends each piece of news once. It only listens, so a slow or broken service holds up nothing else."""

import asyncio
from datetime import datetime, time, timedelta

from django.utils import timezone

from core import background
from inbox.models import Destination, Told
from inbox.notifications.news import news
from inbox.notifications.sending import send_to_all

# What arrives within this time goes in one message, and what passes within it is never sent.
GATHER_SECONDS = 2.0
MOST_LINES = 10
REMEMBERED = timedelta(days=60)


async def tell() -> datetime | None:
    """Gives the time at which it must look again, even if nothing has changed."""
    if not await background.in_database(Destination.objects.exists):
        return None
    if await background.in_thread(lambda: _untold(news())):
        await asyncio.sleep(GATHER_SECONDS)
        await background.in_thread(_send_news)
    # A goal falls due at midnight, when nothing else need change.
    return timezone.make_aware(datetime.combine(timezone.localdate() + timedelta(days=1), time.min))


def mark_as_told(current: dict[str, str]) -> list[str]:
    """Gives the lines that had not been told before."""
    untold = _untold(current)
    Told.objects.bulk_create([Told(key=key) for key in untold], ignore_conflicts=True)
    Told.objects.filter(at__lt=timezone.now() - REMEMBERED).exclude(key__in=current).delete()
    return list(untold.values())


def _send_news() -> None:
    # It is marked first, so that a crash cannot have it sent twice.
    if lines := mark_as_told(news()):
        more = [f"And {len(lines) - MOST_LINES} more."] if len(lines) > MOST_LINES else []
        send_to_all("\n".join([*lines[:MOST_LINES], *more]))


def _untold(current: dict[str, str]) -> dict[str, str]:
    told = set(Told.objects.filter(key__in=current).values_list("key", flat=True))
    return {key: line for key, line in current.items() if key not in told}
