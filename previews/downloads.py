"""Sends a file's own bytes. It is always an attachment, which `<img>`, `<audio>` and `<video>` do not mind."""

import asyncio
import os
import re
from collections.abc import AsyncIterator
from pathlib import PurePosixPath
from typing import BinaryIO

from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.http import content_disposition_header

from previews.kinds import BYTES
from previews.sources import Source

PIECE = 2**18
# This holds even if a browser were to show the file in spite of the attachment header.
_POLICY = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"
_RANGE = re.compile(r"bytes=([0-9]{0,18})-([0-9]{0,18})")


def download(request: HttpRequest, source: Source, path: str, media_type: str = BYTES) -> HttpResponseBase:
    size, tag = source.size(path), f'"{source.version(path)}"'
    headers = {
        "Content-Type": media_type,
        "Content-Disposition": content_disposition_header(True, _saved_name(path)),
        "Content-Security-Policy": _POLICY,
        "Accept-Ranges": "bytes",
        "ETag": tag,
    }
    is_same_file = request.headers.get("If-Range", tag) == tag
    part = _part(request.headers.get("Range", ""), size) if is_same_file else None
    if part is not None and not part:
        return HttpResponse(status=416, headers={**headers, "Content-Range": f"bytes */{size}"})
    if part:
        headers["Content-Range"] = f"bytes {part.start}-{part.stop - 1}/{size}"
    span = part or range(size)
    headers["Content-Length"] = str(len(span))
    body = _Pieces(source.open(path), range(0) if request.method == "HEAD" else span)
    return StreamingHttpResponse(body, status=206 if part else 200, headers=headers)


def _saved_name(path: str) -> str:
    name = os.fsencode(PurePosixPath(path).name).decode(errors="replace")
    return re.sub("[\0-\x1f\x7f\ufffd]", "_", name)


def _part(header: str, size: int) -> range | None:
    """The one range of bytes that a player asks for in order to seek. Any other request gets the whole file."""
    first, last = match.groups() if (match := _RANGE.fullmatch(header)) else ("", "")
    if first:
        return range(int(first), min(int(last) + 1, size) if last else size)
    return range(max(size - int(last), 0), size) if last else None


class _Pieces:
    """Under ASGI, Django's `FileResponse` reads the whole file into memory before it sends any."""

    def __init__(self, file: BinaryIO, span: range) -> None:
        self._file, self._span = file, span

    async def __aiter__(self) -> AsyncIterator[bytes]:
        with self._file as file:
            await asyncio.to_thread(file.seek, self._span.start)
            left = len(self._span)
            while left and (piece := await asyncio.to_thread(file.read, min(left, PIECE))):
                left -= len(piece)
                yield piece

    def close(self) -> None:
        self._file.close()
