from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from agents.presentation import Presentation
from inbox.needs import needs_of


@require_safe
def needs_you(request: HttpRequest, agent: Presentation) -> HttpResponse:
    return render(request, "inbox/needs_you.html", {"needs": needs_of(request)})
