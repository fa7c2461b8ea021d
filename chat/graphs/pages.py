from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from agents.pages import agent_of
from chat.graphs import canvas, graphify, pictures
from chat.graphs.grounding import connect_prompt
from chat.graphs.index import Index, index_of
from chat.graphs.selectors import projects_for
from chat.graphs.services import BUILDS
from chat.models import Project
from chat.panel import Context, panel_for
from core.caller import caller_of
from core.errors import WrongState
from core.pages import number_in

HUBS_LISTED, MATCHES_LISTED = 8, 15


def graph(request: HttpRequest) -> HttpResponse:
    caller, wanted = caller_of(request), request.GET.get("project")
    projects = projects_for(caller)
    project = next((one for one in projects if wanted in (None, str(one.id))), None)
    context: dict[str, Any] = {
        "projects": [(one, BUILDS.get(one.id)) for one in projects],
        "project": project,
        "is_unknown": bool(wanted) and project is None and caller.sees_private,
        "unavailable": graphify.why_unavailable() if caller.sees_private else "",
        "canvas": canvas,
    }
    grounding = Context()
    if project and project.built_at:
        try:
            with index_of(project) as index:
                context |= _explorer(request, project, index)
            grounding = Context(project.chip, project=project, starters=_starters(context["hubs"]))
        except WrongState as refusal:
            context["damage"] = refusal.message
    return render(
        request, "chat/graph/page.html", context | {"panel": panel_for(request, agent_of(request), grounding)}
    )


def _explorer(request: HttpRequest, project: Project, index: Index) -> dict[str, Any]:
    search, page = request.GET.get("q", "").strip()[:200], number_in(request, "page")
    if node := index.node(request.GET.get("node", "")):
        picture = pictures.of_node(index, page, node)
    elif "community" in request.GET and (community := index.community(number_in(request, "community"))):
        picture = pictures.of_members(index, page, community)
    else:
        picture = pictures.of_communities(index, page, project.community_count)
    return {
        "picture": picture,
        "hubs": index.hubs(HUBS_LISTED),
        "search": search,
        "most_matches": MATCHES_LISTED,
        "matches": index.search(search, MATCHES_LISTED) if search else [],
        "connect_prompt": connect_prompt(project),
    }


def _starters(hubs: list[dict[str, Any]]) -> tuple[str, ...]:
    # A starter is sent as if typed, and an @ in it could attach a file.
    names = [hub["label"][:40].strip(".").replace("@", "") for hub in hubs]
    starters = ["Give me a tour of this project."]
    starters += [f"What does {name} do, and what depends on it?" for name in names[:1]]
    starters += [f"How are {names[0]} and {name} connected?" for name in names[1:2]]
    starters += [f"What could break if I change {name}?" for name in names[2:3]]
    return tuple(starters)
