"""Calls the running server's REST API from another command."""

import json
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from typing import Any

from django.core.management import CommandError

from config.gate.checks import TOKEN_HEADER
from config.server.instance import RunningServer


def call(
    server: RunningServer, path: str, body: dict[str, Any] | None = None, *, timeout: float = 30
) -> dict[str, Any]:
    """GET `path`, or POST `body` to it. A refusal becomes the command's error."""
    method, payload = ("GET", None) if body is None else ("POST", json.dumps(body))
    # http.client ignores proxy settings, which must never see the token.
    try:
        with closing(HTTPConnection("127.0.0.1", server.port, timeout=timeout)) as connection:
            connection.request(method, path, payload, {TOKEN_HEADER: server.token})
            answer: dict[str, Any] = json.load(connection.getresponse())
    except (OSError, HTTPException) as error:
        raise CommandError(f"Mission Control did not answer ({error}). Try again.") from None
    if not answer["ok"]:
        fields = answer.get("fields", {})
        further = [f"{name}: {problem}" for name, problem in fields.items()][1:]
        raise CommandError("\n".join([answer["error"], *further]))
    return answer
