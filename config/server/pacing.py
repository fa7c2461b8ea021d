"""daphne takes a response as fast as it is made. Left so, a paused player would put a whole film in our memory."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any


class _Pace:
    """Twisted calls these as the connection's buffer fills and drains."""

    def __init__(self) -> None:
        self.has_room = asyncio.Event()
        self.has_room.set()
        self.pauseProducing = self.has_room.clear
        self.resumeProducing = self.stopProducing = self.has_room.set


def is_piece_of_download(request: Any, message: dict[str, Any]) -> bool:
    return bool(
        message.get("more_body") and request.channel and request.responseHeaders.hasHeader("content-disposition")
    )


@asynccontextmanager
async def waiting_for_reader(request: Any) -> AsyncIterator[None]:
    """Ends once the client has taken what was written within it, or has gone."""
    pace = _Pace()
    request.registerProducer(pace, streaming=True)
    try:
        yield
        await pace.has_room.wait()
    finally:
        if request.channel:
            request.unregisterProducer()
