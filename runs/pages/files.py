from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render

from core.caller import caller_of
from core.errors import NotFound
from core.pages import number_in
from previews import documents, frames
from previews.comparing.documents import Version
from previews.downloads import download
from previews.kinds import media_type_of
from previews.names import path_in
from runs.documents import lookup


def file(request: HttpRequest, key: str) -> HttpResponseBase:
    path = path_in(request)
    return download(request, lookup.source_for(caller_of(request), key), path, media_type_of(path))


def frame(request: HttpRequest, key: str) -> HttpResponseBase:
    try:
        return frames.frame_for(lookup.source_for(caller_of(request), key), path_in(request))
    except NotFound:
        return frames.notice("This file is no longer there.", status=NotFound.status)


def more(request: HttpRequest, key: str) -> HttpResponseBase:
    """The next stretch of a document, or of its changes."""
    caller = caller_of(request)
    file = Version(lookup.source_for(caller, key), path_in(request))
    older = request.GET.get("since")
    since = Version(lookup.source_for(caller, older), path_in(request, "was")) if older else None
    place = {name: number_in(request, name) for name in ("section", "start")}
    return render(request, "previews/_stretch.html", documents.more_of(request, file, since=since, **place))


def picture(request: HttpRequest, key: str) -> HttpResponseBase:
    file = Version(lookup.source_for(caller_of(request), key), path_in(request))
    return HttpResponse(documents.picture_in(file, request.GET.get("picture", "")), content_type="image/webp")
