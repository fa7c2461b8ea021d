from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from agents.caller import caller_of
from agents.errors import NotFound
from agents.pages import number_in
from agents.presentation import Presentation
from chat import selectors
from chat.images import image_path
from chat.panel import panel_for

LISTED = 40


@require_safe
def chat(request: HttpRequest, agent: Presentation) -> HttpResponse:
    search, limit = request.GET.get("q", "").strip()[:200], max(LISTED, number_in(request, "listed"))
    listed = selectors.conversations(agent, search=search, limit=limit + 1) if caller_of(request).sees_private else []
    context = {
        "panel": panel_for(request, agent),
        "search": search,
        "conversations": listed[:limit],
        "more": limit + LISTED if len(listed) > limit else None,
    }
    return render(request, "chat/chat.html", context)


@require_safe
def image(request: HttpRequest, image_id: str) -> HttpResponse:
    if (path := image_path(image_id)) is None:
        raise NotFound("There is no image with that id.")
    headers = {"Cache-Control": "private, max-age=3600"}
    return HttpResponse(path.read_bytes(), content_type=f"image/{path.suffix[1:]}", headers=headers)
