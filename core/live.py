"""Says that something has changed, but not what. Open pages then fetch it through the gate."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import DatabaseError
from django.utils import timezone

from core import background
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


class SendingConsumer(AsyncWebsocketConsumer, ABC):
    """A socket on which only the server speaks. Frames from the browser are ignored."""

    _speaking: asyncio.Task[None] | None = None

    @abstractmethod
    async def speak(self) -> None:
        """Accept the socket, and send on it. This is cancelled when the socket ends, however it does."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            if self._speaking:
                self._speaking.cancel()

    async def connect(self) -> None:
        self._speaking = background.spawn(self.speak())


class LiveConsumer(SendingConsumer):
    async def speak(self) -> None:
        # It listens first, so that no change is missed once the page knows that the socket is open.
        with changes.listening() as rung:
            await self.accept()
            while await rung.wait():
                rung.clear()
                await self.send("changed")
