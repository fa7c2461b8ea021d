"""Tells open pages that something changed. They then fetch it through the gate."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer


class Bell:
    """Wakes listeners on the loop, from any thread. Rings that a listener has not yet heard count as one."""

    def __init__(self) -> None:
        self._listeners: dict[asyncio.Event, asyncio.AbstractEventLoop] = {}

    def ring(self) -> None:
        for event, loop in self._listeners.copy().items():
            loop.call_soon_threadsafe(event.set)

    @contextmanager
    def listening(self) -> Iterator[asyncio.Event]:
        event = asyncio.Event()
        self._listeners[event] = asyncio.get_running_loop()
        try:
            yield event
        finally:
            del self._listeners[event]


changes = Bell()


class LiveConsumer(AsyncWebsocketConsumer):
    """Sends `changed` and nothing else. Frames from the browser are ignored."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self._accepted = asyncio.Event()
        relay = asyncio.create_task(self._relay())
        try:
            await super().__call__(scope, receive, send)
        finally:
            relay.cancel()

    async def connect(self) -> None:
        await self.accept()
        self._accepted.set()

    async def _relay(self) -> None:
        with changes.listening() as rung:
            await self._accepted.wait()
            while await rung.wait():
                rung.clear()
                await self.send("changed")
