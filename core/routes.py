"""Django's `path` for our two usual kinds of route. Each refuses the HTTP methods that it does not serve."""

from collections.abc import Callable
from typing import Any

from django.http import HttpResponseBase
from django.urls import URLPattern, path
from django.views.decorators.http import require_safe
from rest_framework.views import APIView


def page_path(route: str, view: Callable[..., HttpResponseBase], name: Any = None) -> URLPattern:
    """For a page that is only read. A page that also takes a form is routed with `path`, and names its methods."""
    return path(route, require_safe(view), name=name)


def rest_path(route: str, *handlers: Any, name: Any = None) -> URLPattern:
    """For endpoints, one for each HTTP method. It makes their DRF view as `api_view` would."""
    view: type[APIView] = type("RestView", (APIView,), {one.endpoint.method.lower(): one for one in handlers})
    # Left to itself, DRF would also offer OPTIONS, which nothing here serves.
    return path(route, view.as_view(http_method_names=["get", "post", "delete", "head"]), name=name)
