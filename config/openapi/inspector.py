"""Tells drf-spectacular what each view's `Endpoint` says, and what the gate and the error handler add to it."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import Any, cast

from drf_spectacular.extensions import OpenApiSerializerFieldExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse
from rest_framework.serializers import CharField, ChoiceField, DictField, ListField

from agents.outputs import AgentName
from agents.presentation import AGENTS
from config.gate import levels
from core.endpoints import Endpoint
from core.errors import Conflict, Refusal
from core.outputs import Output, output
from core.payloads import Number

# Each tag has a pattern for its paths, and the statuses with which any of them may refuse. The first match counts.
TAGS = {
    "Missions": ("/__hermes_missions", (404, 409)),
    "Planning": ("/__hermes_plannings", (404, 409, 503)),
    "Runs": ("/__hermes_runs", (404, 409)),
    "Tasks": ("/__tasks", (404, 409)),
    "Checks": ("/__hermes_checks", (404, 409)),
    "Branch": ("/__hermes_branch", (404, 409)),
    "Autopilot": ("/__hermes_autopilot", (404, 409)),
    "Notifications": ("/__notifications", (404, 409)),
    "Personas": ("/__hermes_pantheon", (404, 409)),
    "Documents": ("/__hermes_documents", (404, 409)),
    "Graphs": ("/__graphs", (404, 409, 503)),
    "Chat": ("/__hermes_(chat|image|session|rules)", (404, 409)),
    "Server": ("/", ()),
}
BYTES = {"type": "string", "format": "binary"}


class EndpointInspector(AutoSchema):
    @property
    def endpoint(self) -> Endpoint:
        return cast(Endpoint, getattr(self.view, self.method.lower()).endpoint)

    def get_operation_id(self) -> str:
        return "_".join(re.findall("[a-z]+", f"{self.method.lower()} {self.path.replace('hermes', '')}"))

    def get_summary(self) -> str:
        return self.endpoint.summary

    def get_tags(self) -> list[str]:
        return [next(tag for tag, (pattern, _) in TAGS.items() if re.match(pattern, self.path))]

    def get_auth(self) -> list[dict[str, Any]]:
        if self.method == "GET" and levels.LOCAL.fullmatch(self.path):
            return [{}, {"operator": []}]
        return [{"operator": []}, *([{"agent": []}] if levels.AGENT_SCOPE.fullmatch(self.path) else [])]

    def get_override_parameters(self) -> list[Any]:
        headers = [OpenApiParameter(name, str, OpenApiParameter.HEADER) for name in self.endpoint.request_headers]
        return [*headers, self.endpoint.takes] if self.method == "GET" and self.endpoint.takes else headers

    def get_request_serializer(self) -> Any:
        return dict.fromkeys(self.endpoint.upload_types, BYTES) or self.endpoint.takes

    def get_response_serializers(self) -> Any:
        endpoint = self.endpoint
        statuses = {403, 405, 500, *endpoint.refuses, *TAGS[self.get_tags()[0]][1]}
        statuses |= {400} if self.get_request_serializer() else set()
        statuses |= set() if self.method == "GET" else {413, 507}
        successes = product((endpoint.status, *endpoint.other_statuses), endpoint.answer_types)
        answers = {(status, kind): self.success(kind) for status, kind in successes}
        return answers | {status: _refusal_response(status) for status in sorted(statuses)}

    def success(self, media_type: str) -> OpenApiResponse:
        file = BYTES if media_type.startswith("image/") else {"description": "The file"}
        return OpenApiResponse(self.endpoint.gives or file, "Success")

    def get_serializer_name(self, serializer: Output, direction: Any) -> str:
        return type(serializer).__name__.lstrip("_").removesuffix("Output")


class NumberExtension(OpenApiSerializerFieldExtension):  # type: ignore[no-untyped-call]
    target_class = Number

    def map_serializer_field(self, auto_schema: AutoSchema, direction: Any) -> dict[str, Any]:
        kind = "integer" if self.target.whole else "number"
        return {"type": kind, "exclusiveMinimum": 0, "maximum": self.target.most}


class AgentNameExtension(OpenApiSerializerFieldExtension):  # type: ignore[no-untyped-call]
    target_class = AgentName

    def map_serializer_field(self, auto_schema: AutoSchema, direction: Any) -> dict[str, Any]:
        return {"type": "string", "anyOf": [{"enum": list(AGENTS)}, {"description": "An unknown agent"}]}


def _kinds_of(refusal: type[Refusal]) -> Iterator[type[Refusal]]:
    for kind in refusal.__subclasses__():
        yield from (kind, *_kinds_of(kind))


@cache
def _refusal_response(status: int) -> OpenApiResponse:
    codes = sorted({kind.code for kind in _kinds_of(Refusal) if kind.status == status})
    fields = {"error": CharField(), "fields": DictField(child=CharField(), required=False)}
    if status == Conflict.status:
        fields["files"] = ListField(child=CharField(), required=False)
    body = output(f"Error{status}", ok=ChoiceField([False]), code=ChoiceField(codes), **fields)
    return OpenApiResponse(body, ", ".join(codes))
