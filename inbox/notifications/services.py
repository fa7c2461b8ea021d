from collections.abc import Sequence
from contextlib import suppress

from django.db import transaction

from core.caller import Caller
from core.errors import InvalidPayload, NotFound, WrongState
from inbox.models import Destination
from inbox.notifications.news import news
from inbox.notifications.notifier import mark_as_told
from inbox.notifications.sending import send_each, service_of
from missions.errors import StoreUnreadable
from missions.models import Activity
from missions.services.activity import activity_record

MOST_DESTINATIONS = 5
NOT_A_URL = "No service takes this address. It looks like ntfy://host/topic or tgram://token/chat."


def destinations_set(*, urls: Sequence[str], caller: Caller) -> None:
    _store({url: _service(url, field=f"urls.{index}") for index, url in enumerate(urls)}, caller)


def destination_add(*, url: str, caller: Caller) -> None:
    services = dict(Destination.objects.values_list("url", "service")) | {url: _service(url, field="url")}
    if len(services) > MOST_DESTINATIONS:
        raise InvalidPayload.for_fields({"url": f"Remove one first: there can be {MOST_DESTINATIONS}."})
    _store(services, caller)


def destination_remove(*, destination_id: int, caller: Caller) -> None:
    if not Destination.objects.filter(pk=destination_id).delete()[0]:
        raise NotFound("That address has been removed already.")
    _log(caller)


def trial_send() -> list[Destination]:
    if not (destinations := list(Destination.objects.all())):
        raise WrongState("There is nowhere to send it; add an address first.")
    send_each(dict.fromkeys(destinations, "This is a test. What needs you will arrive here."))
    return destinations


def _service(url: str, *, field: str) -> str:
    if service := service_of(url):
        return service
    raise InvalidPayload.for_fields({field: NOT_A_URL})


def _store(services: dict[str, str], caller: Caller) -> None:
    if not Destination.objects.exists():
        # Whoever adds the first address is looking at what waits now.
        with suppress(StoreUnreadable):
            mark_as_told(news())
    with transaction.atomic():
        Destination.objects.exclude(url__in=services).delete()
        for url, service in services.items():
            Destination.objects.get_or_create(url=url, defaults={"service": service})
    _log(caller)


def _log(caller: Caller) -> None:
    activity_record(action=Activity.Action.EDIT, summary="Changed where notifications go", caller=caller)
