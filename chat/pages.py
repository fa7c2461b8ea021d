from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from agents.pages import state_page
from agents.presentation import Presentation
from chat import selectors
from chat.folds import Fold, fold_named
from chat.models import Turn
from chat.panel import panel_for
from chat.transcript import Transcript
from core.caller import caller_of
from core.errors import NotFound
from core.pages import number_in

LISTED = 40
SESSIONS_PER_PAGE = 25
NO_SUCH_PART = "That reply has no such part."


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


@state_page
def sessions(request: HttpRequest, agent: Presentation) -> HttpResponse:
    search, back = request.GET.get("q", "").strip(), number_in(request, "page")
    found = selectors.agent_sessions(
        agent, search=search, limit=SESSIONS_PER_PAGE + 1, offset=back * SESSIONS_PER_PAGE
    )
    context = {"sessions": found[:SESSIONS_PER_PAGE], "has_older": len(found) > SESSIONS_PER_PAGE}
    return render(request, "chat/sessions.html", {**context, "search": search, "back": back})


def fold_group(request: HttpRequest, turn_id: UUID, name: str, number: int) -> HttpResponse:
    transcript, fold = _fold(turn_id, name)
    if number >= len(groups := fold.groups):
        raise NotFound(NO_SUCH_PART)
    context = {"turn_id": turn_id, "transcript": transcript, "fold": fold, "group": groups[number]}
    return render(request, "chat/folds/_items.html", context)


def fold_item(request: HttpRequest, turn_id: UUID, name: str, number: int) -> HttpResponse:
    transcript, fold = _fold(turn_id, name)
    if number >= len(fold.items):
        raise NotFound(NO_SUCH_PART)
    context = {"turn_id": turn_id, "transcript": transcript, "fold": fold, "item": fold.items[number]}
    return render(request, "chat/folds/_item.html", context)


def _fold(turn_id: UUID, name: str) -> tuple[Transcript, Fold]:
    turn = Turn.objects.filter(pk=turn_id).first()
    if turn and (fold := fold_named(transcript := Transcript.of(turn), name)):
        return transcript, fold
    raise NotFound(NO_SUCH_PART)
