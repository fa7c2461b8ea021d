"""Every route that the server has, found from the routing tables themselves."""

import re

from django.urls import get_resolver

from config import asgi

_EXAMPLES = {"agent": "hermes", "uuid": "00000000-0000-0000-0000-000000000000"}


def _walk(patterns, prefix=""):
    for entry in patterns:
        if hasattr(entry, "url_patterns"):
            yield from _walk(entry.url_patterns, prefix + str(entry.pattern))
        else:
            yield f"/{prefix}{entry.pattern}"


def http_routes():
    return sorted({*_walk(get_resolver().url_patterns), *(f"/{route}" for route in asgi.streams)})


def socket_routes():
    return [f"/{route}" for route in asgi.sockets]


def example_path(route):
    route = re.sub(r"\(\?P<\w+>[^)]*\)", "missions", route).replace("^", "").replace("$", "")
    return re.sub(r"<(?:(\w+):)?\w+>", lambda match: _EXAMPLES.get(match[1], "1"), route)
