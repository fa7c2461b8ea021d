"""Describes the server-sent event streams, which drf-spectacular cannot find because they are not DRF views."""

import re
from typing import Any

from drf_spectacular.settings import spectacular_settings
from drf_spectacular.utils import OpenApiResponse
from rest_framework.views import APIView

from chat.api.outputs import EVENTS
from chat.urls import streams_by_route
from config.openapi.inspector import EndpointInspector


class StreamInspector(EndpointInspector):
    @property
    def endpoint(self) -> Any:
        return streams_by_route[self.path_regex].consumer_class.endpoint

    def success(self, media_type: str) -> OpenApiResponse:
        about = "One server-sent event. Exactly one `done` or `error` ends the stream."
        return OpenApiResponse({"description": about, "oneOf": list(map(self._event, EVENTS))}, "Success")

    def _event(self, name: str) -> dict[str, Any]:
        content = self.resolve_serializer(EVENTS[name], "response").ref
        data = {"type": "string", "contentMediaType": "application/json", "contentSchema": content}
        fields = {"id": {"type": "string"}, "event": {"const": name}, "data": data}
        return {"type": "object", "properties": fields, "required": list(fields)}


def add_streams(result: dict[str, Any], generator: Any, **_: Any) -> dict[str, Any]:
    """One of drf-spectacular's `POSTPROCESSING_HOOKS`."""
    inspector = StreamInspector()
    # An inspector asks its view for the project's default parsers and renderers.
    inspector.view = APIView(request=None)
    for route, app in streams_by_route.items():
        path, method = "/" + re.sub(r"<\w+:(\w+)>", r"{\1}", route), app.consumer_class.endpoint.method
        result["paths"][path] = {method.lower(): inspector.get_operation(path, route, "", method, generator.registry)}
    return result | {"components": generator.registry.build(spectacular_settings.APPEND_COMPONENTS)}
