from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from agents.personas.library import library_for, starters
from agents.personas.persona import Persona
from agents.presentation import Presentation
from core.caller import caller_of


def personas(request: HttpRequest, agent: Presentation) -> HttpResponse:
    found = library_for(caller_of(request))
    offered = [starter for starter in starters() if starter.id not in found.stored]
    return render(request, "agents/personas.html", {"library": found, "starters": offered})


def persona_form(request: HttpRequest, agent: Presentation) -> HttpResponse:
    wanted = request.GET.get("id")
    persona = library_for(caller_of(request)).get(wanted).persona if wanted else Persona()
    lists = {"skills": "\n".join(persona.skills), "tools": "\n".join(persona.tools)}
    return render(request, "agents/persona_form.html", {"persona": persona, **lists})
