from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from agents.presentation import Presentation
from runs.places.space import space_in_use


def space(request: HttpRequest, agent: Presentation) -> HttpResponse:
    """Overview fetches this once it has loaded, since measuring a large copy takes a while."""
    return render(request, "runs/_space.html", {"space": space_in_use()})
