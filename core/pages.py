"""What every page needs, whichever app it belongs to."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from core.caller import Caller, caller_of

T = TypeVar("T")


def origin_of(request: HttpRequest) -> str:
    """The address that the server really listens on, whatever Host was sent."""
    return f"http://127.0.0.1:{request.get_port()}"


def route_url(request: HttpRequest | None, name: str, *args: object, **query: object) -> str:
    return url_for(caller_of(request) if request else None, name, *args, **query)


def url_for(caller: Caller | None, name: str, *args: object, **query: object) -> str:
    """A route's URL. In the demo it carries `demo=1`, so that links stay there and writes are refused."""
    parameters = {key: value for key, value in query.items() if value not in (None, "")}
    if caller and caller.demo:
        parameters["demo"] = 1
    return reverse(name, args=args, query=parameters)


def number_in(request: HttpRequest, name: str) -> int:
    """A count from the page's URL. Anything else reads as 0."""
    text = request.GET.get(name, "")
    return int(text) if re.fullmatch("[0-9]{1,6}", text) else 0


def once_per_request(select: Callable[..., T]) -> Callable[..., T]:
    """For what several parts of one page each ask for. The function takes the request, then hashable arguments."""

    @wraps(select)
    def remembered(request: HttpRequest, *args: object) -> T:
        answers: dict[object, T] = vars(request).setdefault("answers", {})
        if (select, args) not in answers:
            answers[select, args] = select(request, *args)
        return answers[select, args]

    return remembered


def caller_context(caller: Caller) -> dict[str, Any]:
    return {
        "caller": caller,
        "blocked": caller.blocked_by,
        "command": settings.COMMAND,
        "admin_mode": settings.ADMIN_MODE,
    }


def page_context(request: HttpRequest) -> dict[str, Any]:
    return caller_context(caller_of(request))
