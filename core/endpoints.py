"""What a REST route takes and gives. Each request runs through it, and the OpenAPI description is made from it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.http import HttpResponseBase
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from core.outputs import Answer, Fields, Output
from core.payloads import Payload


@dataclass(frozen=True)
class Endpoint:
    """Decorates a function that takes the request, then the URL's arguments and the validated fields by keyword.

    The function returns the fields of its answer, in a `Response` if it must set a cookie. Any other kind of
    `HttpResponse`, such as a file, is sent as it is.
    """

    method: str
    summary: str
    # For a GET this validates the query, and for any other method the body.
    takes: type[Payload] | None = None
    gives: type[Output] | None = Answer
    status: int = 200
    # Further statuses of success, which the function gives in a `Response`.
    other_statuses: tuple[int, ...] = ()
    # These statuses come on top of the ones that `config.openapi.inspector` works out from the route.
    refuses: tuple[int, ...] = ()
    request_headers: tuple[str, ...] = ()
    upload_types: tuple[str, ...] = ()
    answer_types: tuple[str, ...] = ("application/json",)

    def __call__(self, function: Callable[..., Fields | HttpResponseBase | None]) -> Any:
        output = self.gives() if self.gives else None

        def handler(view: APIView, request: Request, **arguments: Any) -> HttpResponseBase:
            if self.takes:
                arguments |= self.takes.clean(request.query_params if self.method == "GET" else request.data)
            result = function(request, **arguments)
            response = result if isinstance(result, HttpResponseBase) else Response(result or {}, self.status)
            if output and isinstance(response, Response):
                response.data = output.to_representation({"ok": True, **response.data})
            return response

        handler.endpoint = self  # type: ignore[attr-defined]
        return handler


get, post, delete = partial(Endpoint, "GET"), partial(Endpoint, "POST"), partial(Endpoint, "DELETE")
