from functools import cache
from importlib.metadata import version
from typing import Any

from django.http import JsonResponse
from rest_framework.request import Request

from core.endpoints import get
from core.outputs import output, texts


@get("Read this description", gives=output("Description", **texts("openapi")))
def openapi(request: Request) -> JsonResponse:
    return JsonResponse(description())


@cache
def description() -> Any:
    # This is imported here so that a server that is never asked for the description does not load drf-spectacular.
    from drf_spectacular.generators import SchemaGenerator

    return SchemaGenerator(api_version=version("mission-control")).get_schema(public=True)  # type: ignore[no-untyped-call]
