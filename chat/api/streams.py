"""A turn as server-sent events."""

import asyncio
import json
import re
from collections.abc import AsyncIterator
from typing import Any

from channels.generic.http import AsyncHttpConsumer

from agents.failures import Stopped
from chat.api.payloads import ChatPayload
from chat.models import Entry
from chat.services import chat_send
from chat.turns.live import LiveTurn
from chat.turns.running import turn_follow
from core import background
from core.endpoints import Endpoint, get, post
from core.errors import MethodNotAllowed
from core.payloads import parse_json

HEARTBEAT_SECONDS = 15
EVENT_STREAM = ("text/event-stream",)


class _EventStream(AsyncHttpConsumer):
    """Channels hands a consumer one message at a time, so we stream from a task in order to hear of a hang-up."""

    scope: Any
    endpoint: Endpoint
    _tasks: tuple[asyncio.Task[None], ...] = ()

    async def entries(self, body: bytes) -> AsyncIterator[list[Entry]]:
        raise NotImplementedError

    async def http_request(self, message: Any) -> None:
        if self.scope["method"] != self.endpoint.method:
            raise MethodNotAllowed(self.endpoint.method)
        self.body.append(message.get("body", b""))
        if not message.get("more_body"):
            batches = await self.entries(b"".join(self.body))
            await self.send_headers(headers=[(b"content-type", b"text/event-stream; charset=utf-8")])
            self._tasks = (background.spawn(self._beat()), background.spawn(self._stream(batches)))

    async def disconnect(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def _stream(self, batches: AsyncIterator[list[Entry]]) -> None:
        async for batch in batches:
            events = (
                f"id: {entry.number}\nevent: {entry.name}\ndata: {json.dumps(entry.data)}\n\n" for entry in batch
            )
            await self.send_body("".join(events).encode(), more_body=True)
        self._tasks[0].cancel()
        await self.send_body(b"")

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            await self.send_body(b": still here\n\n", more_body=True)


class ChatConsumer(_EventStream):
    endpoint = post("Start a turn, and stream it", ChatPayload, refuses=(503,), answer_types=EVENT_STREAM)
    _attached: LiveTurn | None = None

    async def entries(self, body: bytes) -> AsyncIterator[list[Entry]]:
        fields = ChatPayload.clean(parse_json(body))
        detach = fields.pop("detach")
        turn = await chat_send(**fields)
        self._attached = None if detach else turn
        return turn.journal.follow()

    async def disconnect(self) -> None:
        await super().disconnect()
        if self._attached:
            self._attached.stop(Stopped())


class ReplayConsumer(_EventStream):
    endpoint = get("Replay and follow a turn", request_headers=("Last-Event-ID",), answer_types=EVENT_STREAM)

    async def entries(self, body: bytes) -> AsyncIterator[list[Entry]]:
        last_seen = dict(self.scope["headers"]).get(b"last-event-id", b"")
        after = int(last_seen) if re.fullmatch(rb"[0-9]{1,9}", last_seen) else 0
        return await turn_follow(turn_id=self.scope["url_route"]["kwargs"]["turn_id"], after=after)
