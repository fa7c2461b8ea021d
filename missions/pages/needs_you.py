from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from agents.presentation import Presentation


@require_safe
def needs_you(request: HttpRequest, agent: Presentation) -> HttpResponse:
    """The list itself is read by the base template, which shows its count on every page."""
    return render(request, "missions/needs_you.html")
