from contextlib import suppress
from pathlib import PurePosixPath
from typing import Any

from django.conf import settings
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from agents.presentation import Presentation
from core.caller import Caller, caller_of
from core.errors import NotFound
from core.redaction import redact
from previews.names import path_in
from runs.documents import lookup, selectors
from runs.documents.document import id_of
from runs.documents.folder import KEY, MOST_ENTRIES
from runs.documents.search import MOST_READ, Search
from runs.machine import State
from runs.selectors import run_for

MISSIONS_PER_PAGE = 5
FILES_PER_PAGE = 30


def documents(request: HttpRequest, agent: Presentation) -> HttpResponse:
    caller, text = caller_of(request), request.GET.get("q", "").strip()
    searches = Search(text), Search(text)
    missions = selectors.delivered(caller, searches[0])
    files, listing = selectors.in_folder(caller, searches[1])
    trash = selectors.in_trash(caller, Search(text))
    parts: dict[str, Paginator[Any]] = {
        "runs": Paginator(missions, MISSIONS_PER_PAGE),
        "folder": Paginator(files, FILES_PER_PAGE),
        "trash": Paginator(trash, FILES_PER_PAGE),
    }
    if (part := request.GET.get("in", "")) not in parts:
        part = "folder" if files and not missions else "runs"
    context = {
        "search": text,
        "part": part,
        "page": parts[part].get_page(request.GET.get("page")),
        "counts": {"runs": sum(map(len, missions)), "folder": len(files), "trash": len(trash)},
        "folder_name": _folder_name(caller),
        "listing": listing,
        "search_is_cut": any(search.is_cut for search in searches),
        "limits": {"entries": MOST_ENTRIES, "read": MOST_READ},
    }
    return render(request, "runs/documents/documents.html", context)


def document(request: HttpRequest, agent: Presentation, key: str) -> HttpResponse:
    caller, path = caller_of(request), path_in(request)
    source = lookup.source_for(caller, key)
    run = None if key == KEY else run_for(caller, lookup.run_id_in(key))
    since_accepted = None
    if run and run.state == State.ACCEPTED and not caller.demo:
        with suppress(NotFound):
            accepted, now = lookup.files_of_run(caller, run.id), lookup.destination_now(run)
            if lookup.differs_now(accepted, now, path):
                since_accepted = accepted
                source = accepted if "accepted" in request.GET else now
    context = {
        "source": source,
        "since_accepted": since_accepted,
        "path": path,
        "size": source.size(path),
        "name": PurePosixPath(path).name,
        "id": id_of(path),
        "run": run,
        "is_current": source.key.endswith(lookup.NOW),
        "folder_name": _folder_name(caller),
    }
    return render(request, "runs/documents/document.html", context)


def _folder_name(caller: Caller) -> str:
    return "~/Documents/Hermes" if caller.demo else redact(str(settings.DOCUMENTS_DIR))
