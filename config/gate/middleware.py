"""Wraps the whole ASGI app, because consumers skip Django's middleware."""

import asyncio
from collections.abc import Awaitable, Callable
from io import BytesIO
from typing import Any

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest

from config import errors
from config.gate.checks import ForbiddenScope, InvalidToken, admit
from core.caller import SCOPE_KEY, Caller, Role
from core.errors import Refusal
from runs.trying.apps import APPS, is_an_apps_connection

Message = dict[str, Any]
Send = Callable[[Message], Awaitable[None]]

SECURITY_HEADERS = {
    b"content-security-policy": (
        b"default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    b"x-frame-options": b"DENY",
    b"x-content-type-options": b"nosniff",
    b"referrer-policy": b"same-origin",
    b"cross-origin-resource-policy": b"same-origin",
    b"cache-control": b"no-store",
}


class Gate:
    def __init__(self, app: Callable[..., Awaitable[None]]) -> None:
        self.app = app

    async def __call__(self, scope: Message, receive: Any, send: Send) -> None:
        send = _with_security_headers(send)
        try:
            caller = admit(scope)
            if APPS.states():
                await _refuse_apps(scope)
        except Refusal as refusal:
            await _refuse(scope, send, refusal)
        else:
            await self.app({**scope, SCOPE_KEY: caller}, receive, send)


async def _refuse_apps(scope: Message) -> None:
    """A page of a run's app could lead the browser to its own port on our host, and so come by the cookie."""
    if await asyncio.to_thread(is_an_apps_connection, scope["client"][1]):
        raise ForbiddenScope("A run's app cannot call Mission Control.")


def _with_security_headers(send: Send) -> Send:
    async def secured(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = list(message.get("headers", ()))
            present = {name.lower() for name, _ in headers}
            headers += [header for header in SECURITY_HEADERS.items() if header[0] not in present]
            message = {**message, "headers": headers}
        await send(message)

    return secured


async def _refuse(scope: Message, send: Send, refusal: Refusal) -> None:
    if scope["type"] == "websocket":
        # Closing before the handshake answers 403.
        await send({"type": "websocket.close"})
        return
    if isinstance(refusal, InvalidToken) and scope["method"] == "GET":
        # A locked browser gets a page that says how to unlock.
        request = ASGIRequest({**scope, SCOPE_KEY: Caller(Role.VISITOR)}, BytesIO())
        response = await sync_to_async(errors.respond)(request, refusal)
    else:
        response = errors.as_json(refusal)
    await errors.send_response(send, response)
