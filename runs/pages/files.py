from django.http import HttpRequest, HttpResponseBase

from core.caller import caller_of
from core.errors import NotFound
from previews import frames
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
