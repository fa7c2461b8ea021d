from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from agents.drivers import DRIVERS
from agents.pages import state_page
from agents.presentation import Presentation
from chat import selectors
from chat.graphs import canvas
from chat.memory import pictures
from chat.memory.web import Kind, Web
from core.pages import number_in

MOST_OF_A_KIND = 20


@state_page
def memory(request: HttpRequest, agent: Presentation) -> HttpResponse:
    search, page = request.GET.get("q", "").strip()[:200], number_in(request, "page")
    files = DRIVERS[agent.slug].memories()
    web = Web(agent, files)
    item = web.find(request.GET.get("node", ""))
    context: dict[str, Any] = {"files": files, "search": search, "item": item, "canvas": canvas}
    context["has_history"] = "sessions" in dict(agent.state_pages).values()
    if search and not item:
        context |= _found(agent, web, search)
    else:
        context["picture"] = pictures.of_item(web, page, item) if item else pictures.of_all(web, page)
    if item and item.kind is Kind.CONVERSATION:
        ours = selectors.conversation(item.key)
        context["opens_in_chat"] = ours is None or ours.purpose == "chat"
    return render(request, "chat/memory.html", context)


def _found(agent: Presentation, web: Web, search: str) -> dict[str, Any]:
    wanted = search.casefold()
    memories = [one for one in web.memories.values() if wanted in one.label.casefold()]
    skills = [one for one in web.skills.values() if wanted in f"{one.label} {one.detail}".casefold()]
    return {
        "found": [("Memories", memories[:MOST_OF_A_KIND]), ("Skills", skills[:MOST_OF_A_KIND])],
        "conversations": selectors.conversations(agent, search=search, limit=MOST_OF_A_KIND),
        "most": MOST_OF_A_KIND,
    }
