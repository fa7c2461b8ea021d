"""Renders every refusal: as a page for a browser that asked for one, else as the API's JSON."""

import logging
from typing import Any

from django.db import DatabaseError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from core.errors import OUR_FAULT, InvalidPayload, MethodNotAllowed, NotFound, Refusal, WriteFailed
from core.redaction import redact

MESSAGE_LIMIT = 400
FIELD_LIMIT = 100
FILE_LIMIT = 500

logger = logging.getLogger(__name__)


class TooLarge(Refusal):
    code, status = "too_large", 413


class ServerError(Refusal):
    code, status = "server_error", 500


def as_json(refusal: Refusal) -> JsonResponse:
    body: dict[str, Any] = {"ok": False, "code": refusal.code, "error": redact(refusal.message, MESSAGE_LIMIT)}
    if refusal.fields:
        shown = list(refusal.fields.items())[:FIELD_LIMIT]
        body["fields"] = {name: redact(problem, MESSAGE_LIMIT) for name, problem in shown}
    if refusal.files:
        body["files"] = refusal.files[:FILE_LIMIT]
    headers = {"Allow": refusal.allowed} if isinstance(refusal, MethodNotAllowed) else {}
    return JsonResponse(body, status=refusal.status, headers=headers)


def respond(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    # A page in answer to a form would take the place of what was typed.
    wants_page = request.method != "POST" and "text/html" in request.headers.get("Accept", "")
    if request.path.startswith("/__") or not wants_page:
        return as_json(refusal)
    context = {"code": refusal.code, "message": redact(refusal.message, MESSAGE_LIMIT)}
    return render(
        request, [f"config/errors/{refusal.code}.html", "config/errors/refusal.html"], context, status=refusal.status
    )


def refusal_for(error: Exception) -> Refusal | None:
    # Other kinds of DatabaseError, such as IntegrityError, are faults in our code.
    if type(error) in (OperationalError, DatabaseError):
        logger.error("The database failed: %s", error)
        return WriteFailed(f"The database could not be used ({error}); `mission-control doctor` says what to do.")
    return error if isinstance(error, Refusal) else None


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        refusal = refusal_for(error)
        return respond(request, refusal) if refusal else None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code != MethodNotAllowed.status:
            return response
        return as_json(MethodNotAllowed(response.get("Allow", "")))


def answering_refusals(consumer: Any) -> Any:
    """Does for a consumer, until it has begun its answer, what the middleware does for a view."""

    async def app(scope: Any, receive: Any, send: Any) -> None:
        try:
            await consumer(scope, receive, send)
        except Exception as error:
            if (refusal := refusal_for(error)) is None:
                raise
            await send_response(send, as_json(refusal))

    return app


async def send_response(send: Any, response: HttpResponse) -> None:
    headers = [(name.encode(), value.encode()) for name, value in response.items()]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": response.content})


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return respond(request, InvalidPayload("The request could not be read; check its form and size."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return respond(request, NotFound("There is nothing at this address; check it, and drop any trailing slash."))


def server_error(request: HttpRequest) -> HttpResponse:
    return respond(request, ServerError(OUR_FAULT))
