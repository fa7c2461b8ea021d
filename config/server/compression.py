"""Not Django's GZipMiddleware, which packs an async file in pieces of which browsers read only the first."""

from typing import Any

from starlette.middleware.gzip import DEFAULT_EXCLUDED_CONTENT_TYPES, GZipMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send


def compressed(app: Any) -> ASGIApp:
    # Starlette finds Content-Length only in lower case, and Django capitalises it.
    async def with_lower_case_headers(scope: Scope, receive: Receive, send: Send) -> None:
        async def lowered(message: Message) -> None:
            if "headers" in message:
                message["headers"] = [(name.lower(), value) for name, value in message["headers"]]
            await send(message)

        await app(scope, receive, lowered)

    # A download keeps its length, by which the browser shows progress and resumes.
    as_they_are = (*DEFAULT_EXCLUDED_CONTENT_TYPES, "application/octet-stream")
    return GZipMiddleware(
        with_lower_case_headers, minimum_size=1000, compresslevel=5, exclude_content_types=as_they_are
    )
