"""The address at which the operator uses a run's app.

A browser sends a host's cookies to all of its ports, so the address has another host than ours. The app is not linked
directly, so that we can tell when it was last used, and the link stays the same when the app starts again.
"""

import asyncio
import re
import time
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from http import HTTPStatus
from http.client import HTTPException, HTTPMessage, parse_headers
from io import BytesIO

from django.conf import settings

from core import background

SECONDS_FOR_A_REQUEST = 30


@dataclass(frozen=True)
class Visit:
    first_line: bytes
    headers: HTTPMessage
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    def begin_answer(self, status: HTTPStatus, headers: dict[str, object]) -> None:
        lines = (f"{name}: {value}" for name, value in {**headers, "Connection": "close"}.items())
        self.writer.write("\r\n".join((f"HTTP/1.1 {status.value} {status.phrase}", *lines, "", "")).encode())

    def say(self, status: HTTPStatus, words: str) -> None:
        self.begin_answer(status, {"Content-Type": "text/plain; charset=utf-8", "Cache-Control": "no-store"})
        self.writer.write(words.encode())


class Doorway:
    def __init__(self, answer: Callable[[Visit], Awaitable[None]]) -> None:
        self.used_at = time.monotonic()
        self.address = ""
        self._answer = answer
        self._server: asyncio.Server | None = None
        self._visits: set[asyncio.Task[None]] = set()

    async def open(self, *, our_host: str) -> None:
        self._server = await asyncio.start_server(self._let_in, "127.0.0.1", 0)
        host = "127.0.0.1" if our_host.startswith("localhost") else "localhost"
        self.address = f"{host}:{self._server.sockets[0].getsockname()[1]}"

    def close(self) -> None:
        if self._server:
            self._server.close()
        for visit in self._visits:
            visit.cancel()

    def _let_in(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._visits.add(visit := background.spawn(self._serve(reader, writer)))
        visit.add_done_callback(self._visits.discard)

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(OSError, EOFError, asyncio.LimitOverrunError, HTTPException):
            head = await asyncio.wait_for(reader.readuntil(b"\r\n\r\n"), SECONDS_FOR_A_REQUEST)
            first_line, _, rest = head.partition(b"\r\n")
            visit = Visit(first_line, parse_headers(BytesIO(rest)), reader, writer)
            # Another site could otherwise point a name of its own at this port.
            if visit.headers["Host"] != self.address:
                visit.say(HTTPStatus.FORBIDDEN, f"Open this app at http://{self.address}.")
                return
            self.used_at = time.monotonic()
            await self._answer(visit)


async def relay(visit: Visit, *, port: int) -> None:
    """It passes on one request, or one WebSocket. It raises `OSError` if nothing listens there."""
    reader, writer = await asyncio.open_connection("localhost", port)
    headers = {name: value for name, value in visit.headers.items() if name.lower() not in ("cookie", "connection")}
    headers["Connection"] = "Upgrade" if "Upgrade" in visit.headers else "close"
    # The operator may have unlocked Mission Control under this host's name too.
    ours = rf"\b{re.escape(settings.UNLOCK_COOKIE_NAME.rpartition('_')[0])}_\w+=[^;]*;? *"
    if cookies := re.sub(ours, "", visit.headers.get("Cookie", "")).strip("; "):
        headers["Cookie"] = cookies
    lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    with closing(writer):
        writer.write(b"%b\r\n%b\r\n" % (visit.first_line, lines.encode("latin-1")))
        directions = [
            background.spawn(_pipe(visit.reader, writer)),
            background.spawn(_pipe_uncached(reader, visit.writer)),
        ]
        try:
            await asyncio.wait(directions, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for direction in directions:
                direction.cancel()


async def _pipe_uncached(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    """A browser would otherwise go on using a script from before the operator's edit."""
    with suppress(OSError, ValueError):
        if status_line := await reader.readline():
            writer.write(status_line + b"Cache-Control: no-store\r\n")
        await _pipe(reader, writer)


async def _pipe(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with suppress(OSError):
        while data := await reader.read(2**16):
            writer.write(data)
            await writer.drain()
