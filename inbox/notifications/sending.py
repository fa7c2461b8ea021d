"""All that calls Apprise. It is imported on first use, because it takes half a second and 26 MiB."""

from collections.abc import Mapping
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


def send_each(bodies: Mapping[Destination, str]) -> None:
    """It blocks until each has taken its message or failed, and notes which."""
    with ThreadPoolExecutor() as senders:
        outcomes = list(senders.map(lambda one: _send(one.url, bodies[one]), bodies))
    for destination, was_taken in zip(bodies, outcomes, strict=True):
        destination.failed_at = None if was_taken else timezone.now()
    Destination.objects.bulk_update(list(bodies), ["failed_at"])
    live.changes.ring()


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
