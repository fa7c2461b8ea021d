"""Refuses an oversized body before daphne buffers it, which it does before the gate can look."""

import time
from contextlib import suppress
from io import BytesIO
from typing import Any

from autobahn.exception import Disconnected
from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings

from config.errors import TooLarge, as_json

# Long enough for a client to finish sending and read the answer; closing at once would reset it.
LINGER_SECONDS = 2
UPLOAD_ROUTES = (b"/__hermes_image_upload", b"/__hermes_plannings/attachments")


class LimitedRequest(WebRequest):  # type: ignore[misc]
    _received = 0
    _refused_at: float | None = None

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        self.content = BytesIO()
        if length is not None and length > self._limit():
            # Otherwise Twisted would go on to invite the body.
            self.requestHeaders.removeHeader(b"expect")
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self._received += len(data)
        if self._refused_at is not None:
            if time.monotonic() - self._refused_at > LINGER_SECONDS:
                self.channel.transport.abortConnection()
        elif self._received > self._limit():
            self._refuse()
        else:
            self.content.write(data)

    def requestReceived(self, *request_line: Any) -> None:  # noqa: N802
        if self._refused_at is None:
            # DRF takes a body that came in chunks, with no length, for an empty one.
            self.requestHeaders.setRawHeaders(b"content-length", [b"%d" % self._received])
            super().requestReceived(*request_line)
        else:
            self.channel.loseConnection()

    def _limit(self) -> int:
        path = self.channel._path.partition(b"?")[0]
        if path.startswith(b"/__hermes_runs/") and path.endswith(b"/upload"):
            return settings.UPLOAD_MAX_BYTES
        return settings.IMAGE_MAX_BYTES if path in UPLOAD_ROUTES else settings.DATA_UPLOAD_MAX_MEMORY_SIZE

    def _refuse(self) -> None:
        self._refused_at = time.monotonic()
        body = as_json(TooLarge(f"Send at most {self._limit() // 2**20} MiB in one request.")).content
        self.channel.transport.write(
            b"HTTP/1.1 413 Content Too Large\r\nContent-Type: application/json\r\nConnection: close\r\n"
            b"Content-Length: %d\r\n\r\n%s" % (len(body), body)
        )


class LimitedSocket(WebSocketProtocol):  # type: ignore[misc]
    """The small limit on a message is for the browser's. autobahn would hold ours to it too."""

    maxMessagePayloadSize: int  # noqa: N815

    def sendMessage(self, *message: Any) -> None:  # noqa: N802
        limit, self.maxMessagePayloadSize = self.maxMessagePayloadSize, 0
        try:
            # A browser may leave between our last look and this send, which is no fault.
            with suppress(Disconnected):
                super().sendMessage(*message)
        finally:
            self.maxMessagePayloadSize = limit
