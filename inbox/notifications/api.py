from rest_framework.request import Request

from core.caller import caller_of
from core.endpoints import delete, get, post
from core.outputs import Fields, answer
from core.payloads import Payload, ShortList, Text
from inbox.models import Destination
from inbox.notifications import services
from inbox.notifications.outputs import DestinationOutput

LONGEST_URL = 2000


class UrlPayload(Payload):
    url = Text(max_length=LONGEST_URL)


class UrlsPayload(Payload):
    urls = ShortList(services.MOST_DESTINATIONS, "addresses", child=Text(max_length=LONGEST_URL))


DestinationsAnswer = answer("Destinations", destinations=DestinationOutput(many=True))


def _all() -> Fields:
    return {"destinations": Destination.objects.all()}


@get("List where notifications go, without the URLs", gives=DestinationsAnswer)
def read(request: Request) -> Fields:
    return _all()


@post("Replace the URLs that notifications go to", UrlsPayload, DestinationsAnswer)
def replace(request: Request, urls: list[str]) -> Fields:
    services.destinations_set(urls=urls, caller=caller_of(request))
    return _all()


@post("Add a URL that notifications go to", UrlPayload, DestinationsAnswer)
def add(request: Request, url: str) -> Fields:
    services.destination_add(url=url, caller=caller_of(request))
    return _all()


@delete("Stop sending to one URL")
def remove(request: Request, destination_id: int) -> None:
    services.destination_remove(destination_id=destination_id, caller=caller_of(request))


@post("Send a test message to each URL", gives=DestinationsAnswer)
def send_test(request: Request) -> Fields:
    return {"destinations": services.trial_send()}
