"""Says that something has changed, but not what. Open pages then fetch it through the gate."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import DatabaseError
from django.utils import timezone

from core.errors import Refusal

# The loop's timers stand still while the computer sleeps, so a long wait looks at the clock this often.
LONGEST_NAP = 30

logger = logging.getLogger(__name__)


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


async def after_each_change(look: Callable[[], Awaitable[datetime | None]]) -> None:
    """Calls `look` now and after every change, for good. If it gives a time, it is called then too."""
    with changes.listening() as rung:
        while True:
            rung.clear()
            try:
                again_at = await look()
            except Exception as error:
                # A broken file or database is reported by every page. Mending it may ring no bell.
                if not isinstance(error, Refusal | DatabaseError):
                    logger.exception("Background work failed, and will be tried again.")
                again_at = timezone.now() + timedelta(seconds=LONGEST_NAP)
            await _until(rung, again_at)


async def _until(rung: asyncio.Event, moment: datetime | None) -> None:
    while not rung.is_set() and (moment is None or timezone.now() < moment):
        nap = min((moment - timezone.now()).total_seconds(), LONGEST_NAP) if moment else None
        with suppress(TimeoutError):
            async with asyncio.timeout(nap):
                await rung.wait()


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
