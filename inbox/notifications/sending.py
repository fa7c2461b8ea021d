"""All that calls Apprise. It is imported on first use, because it takes half a second and 26 MiB."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from django.utils import timezone

from core import live
from inbox.models import Destination

TITLE = "Mission Control"


def service_of(url: str) -> str | None:
    """The name of the service that takes this URL, or `None` if there is none."""
    import apprise

    found = apprise.Apprise.instantiate(url)
    return str(found.service_name) if found else None


def send_to_all(body: str) -> list[Destination]:
    """It blocks until each has taken the message or failed, and notes which."""
    destinations = list(Destination.objects.all())
    with ThreadPoolExecutor() as senders:
        outcomes = list(senders.map(lambda one: _send(one.url, body), destinations))
    for destination, was_taken in zip(destinations, outcomes, strict=True):
        destination.failed_at = None if was_taken else timezone.now()
    Destination.objects.bulk_update(destinations, ["failed_at"])
    live.changes.ring()
    return destinations


def _send(url: str, body: str) -> bool:
    import apprise

    # A fault in one of Apprise's many plugins is a failure to send, and its message might hold the URL.
    with suppress(Exception):
        # Without the format, some services would read a title's angle brackets as HTML.
        return bool(
            apprise.Apprise(apprise.Apprise.instantiate(url)).notify(
                body, TITLE, body_format=apprise.NotifyFormat.TEXT
            )
        )
    return False
