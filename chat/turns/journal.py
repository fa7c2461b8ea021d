"""A running turn's events.

Followers get each event after the attempt to store it. If the database refuses, they get it all the same, and it is
stored later. So a crash takes back only what was shown while the database was failing.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from itertools import groupby

from django.db import DatabaseError

from chat.models import Entry, Turn
from chat.turns.wire import Data
from core import background, live

RETRY_SECONDS = 2

logger = logging.getLogger(__name__)


class Journal:
    def __init__(self, turn: Turn, first: Entry, store: Callable[[list[Entry]], None]) -> None:
        self.entries = [first]
        self._turn, self._store = turn, store
        self._waiting: list[tuple[str, Data]] = []
        self._unsaved: list[Entry] = []
        self._writer: asyncio.Task[None] | None = None
        self._grown = live.Bell()

    def add(self, name: str, data: Data) -> None:
        self._waiting.append((name, data))
        if self._writer is None or self._writer.done():
            self._writer = background.spawn(self._write())

    async def flush(self) -> None:
        if self._writer:
            await asyncio.shield(self._writer)

    async def store_the_rest(self) -> None:
        """After the last event, keep trying whatever the database has refused."""
        while self._unsaved:
            await asyncio.sleep(RETRY_SECONDS)
            with suppress(DatabaseError):
                await background.in_database(self._store, self._unsaved)
                self._unsaved = []

    async def follow(self, after: int = 0) -> AsyncIterator[list[Entry]]:
        """The entries numbered above `after`, in batches as they come, to the turn's end."""
        with self._grown.listening() as grown:
            while not self.entries[-1].is_last:
                if batch := self.entries[after:]:
                    after += len(batch)
                    yield batch
                else:
                    await grown.wait()
                    grown.clear()
        yield self.entries[after:]

    async def _write(self) -> None:
        # Whatever arrives during one write goes into the next, so a fast agent costs few writes.
        while self._waiting:
            events, self._waiting = _joined(self._waiting), []
            batch = [
                Entry(turn=self._turn, number=number, name=name, data=data)
                for number, (name, data) in enumerate(events, start=len(self.entries) + 1)
            ]
            self._unsaved += batch
            try:
                await background.in_database(self._store, self._unsaved)
                self._unsaved = []
            except DatabaseError as error:
                # The reply is still worth showing, and the next write tries these again.
                logger.error("Could not store a turn's events: %s", error)
            self.entries += batch
            self._grown.ring()


def _joined(events: list[tuple[str, Data]]) -> list[tuple[str, Data]]:
    """Neighbouring pieces of the reply, or of the reasoning, as one."""
    joined = []
    for (name, kind), group in groupby(events, key=lambda event: (event[0], event[1].get("kind"))):
        run = list(group)
        if key := "text" if name == "chunk" else "message" if kind == "reasoning" else None:
            run = [(name, {**run[0][1], key: "".join(data[key] for _, data in run)})]
        joined += run
    return joined
