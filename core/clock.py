"""Measures the time for which the server was really at work."""

import asyncio
import time
from collections.abc import AsyncIterator

TICK_SECONDS = 0.5
# A longer gap between two ticks means that the server was suspended.
LONGEST_GAP = 2


class Stopwatch:
    """It ignores a change of the wall clock, and counts a suspension as at most `LONGEST_GAP`."""

    def __init__(self) -> None:
        self._read_at = time.monotonic()

    def lap(self) -> float:
        """The seconds since the last lap."""
        before, self._read_at = self._read_at, time.monotonic()
        return min(self._read_at - before, LONGEST_GAP)

    async def laps(self) -> AsyncIterator[float]:
        while True:
            await asyncio.sleep(TICK_SECONDS)
            yield self.lap()
