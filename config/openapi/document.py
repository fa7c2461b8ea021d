"""The OpenAPI description, which drf-spectacular builds from the table of operations and their payload classes."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from importlib.metadata import version
from typing import Any

from django.urls import URLPattern, path
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.settings import patched_settings
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework.views import APIView

from agents.payloads import AgentChoice
from config.gate import levels
from config.openapi import shapes
from config.openapi.operations import JSON, OPERATIONS, Operation
from core.errors import Refusal
from core.payloads import Number

ABOUT = (
    "JSON in and out. A write needs the token in its header, and admin mode. In a body, null is the same as leaving "
    "the field out. Two WebSockets serve the pages: `/__live` and `/__hermes_chat/turns/{turn_id}/live`."
)
SCHEMES = {
    "operator": {"description": "From `mission-control token`"},
    "agent": {"description": "From `POST /__agent_token`, or the state folder's `agent-token` file"},
}


class PayloadInspector(AutoSchema):
    def _map_serializer_field(self, field: Any, direction: Any, bypass_extensions: bool = False) -> Any:
        if isinstance(field, AgentChoice):
            return dict(shapes.AGENT)
        if isinstance(field, Number):
            return {"type": "integer" if field.whole else "number", "exclusiveMinimum": 0, "maximum": field.most}
        return super()._map_serializer_field(field, direction, bypass_extensions)  # type: ignore[no-untyped-call]

    def get_serializer_name(self, serializer: Any, direction: Any) -> str:
        return type(serializer).__name__.lstrip("_")


@cache
def document() -> dict[str, Any]:
    schemes = {
        name: {"type": "apiKey", "in": "header", "name": "X-Claude-OS-Token", **more} for name, more in SCHEMES.items()
    }
    overrides = {
        "TITLE": "Mission Control",
        "VERSION": version("mission-control"),
        "DESCRIPTION": ABOUT,
        "OAS_VERSION": "3.1.0",
        "POSTPROCESSING_HOOKS": [],
        "APPEND_COMPONENTS": {"schemas": shapes.COMPONENTS | _errors()[0], "securitySchemes": schemes},
    }
    with patched_settings(overrides):
        described: dict[str, Any] = SchemaGenerator(patterns=list(_patterns())).get_schema(public=True)  # type: ignore[no-untyped-call]
    return described


def _patterns() -> Iterator[URLPattern]:
    """A view for each operation, only to be described: the streams are not DRF views."""
    for (method, address), operation in OPERATIONS.items():
        handler = _describe(method, address, operation)(lambda *_: None)
        view: type[APIView] = type("View", (APIView,), {method.lower(): handler})
        route = re.sub(r"\{(\w+)\}", lambda name: f"<{'slug' if 'image' in name[1] else 'uuid'}:{name[1]}>", address)
        yield path(route[1:], view.as_view())


def _describe(method: str, address: str, operation: Operation) -> Any:
    parameters: list[Any] = [OpenApiParameter(name, str, OpenApiParameter.HEADER) for name in operation.headers]
    answer = OpenApiResponse(operation.answer or {"description": "The file"}, "Success")
    statuses = {
        403,
        500,
        *operation.refuses,
        *([400] if operation.takes else []),
        *([] if method == "GET" else [413, 507]),
    }
    refusals = {key: response for key, response in _errors()[1].items() if key[0] in statuses}
    return extend_schema(
        operation_id="_".join(re.findall("[a-z]+", f"{method.lower()} {address.replace('hermes', '')}")),
        summary=operation.summary,
        description="",
        tags=[operation.tag],
        parameters=parameters + ([operation.takes] if method == "GET" and operation.takes else []),
        request=None if method == "GET" else operation.takes,
        responses={**{(operation.status, kind): answer for kind in operation.media_types}, **refusals},
        auth=_security(method, address),
    )


def _security(method: str, address: str) -> Any:
    if method == "GET" and levels.LOCAL.fullmatch(address):
        return [{}, {"operator": []}]
    return [{"operator": []}, *([{"agent": []}] if levels.AGENT_SCOPE.fullmatch(address) else [])]


def _kinds_of(refusal: type[Refusal]) -> list[type[Refusal]]:
    return [one for kind in refusal.__subclasses__() for one in (kind, *_kinds_of(kind))]


@cache
def _errors() -> tuple[dict[str, shapes.Schema], dict[tuple[int, str], OpenApiResponse]]:
    """A component and a response for each status that a refusal can have."""
    codes = defaultdict(list)
    for refusal in sorted(_kinds_of(Refusal), key=lambda kind: (kind.status, kind.code)):
        codes[refusal.status].append(refusal.code)
    return (
        {f"Error{status}": shapes.failure(named) for status, named in codes.items()},
        {
            (status, JSON): OpenApiResponse(shapes.ref(f"Error{status}"), ", ".join(named))
            for status, named in codes.items()
        },
    )
