from uuid import UUID

from django.http import HttpRequest, HttpResponseBase
from rest_framework.request import Request

from core.caller import caller_of
from core.endpoints import get
from core.errors import NotFound
from core.payloads import Payload, Text
from runs.previews import frames, lookup
from runs.previews.downloads import download
from runs.previews.kinds import BYTES, media_type_of
from runs.previews.names import path_in


class FileQuery(Payload):
    path = Text()

    def to_internal_value(self, data: object) -> dict[str, str]:
        """A path may hold bytes that no text field takes, so the view reads it from the raw query."""
        return {}


def file(request: HttpRequest, key: str) -> HttpResponseBase:
    path = path_in(request)
    return download(request, lookup.source_for(caller_of(request), key), path, media_type_of(path))


def frame(request: HttpRequest, key: str) -> HttpResponseBase:
    try:
        return frames.frame_for(lookup.source_for(caller_of(request), key), path_in(request))
    except NotFound:
        return frames.notice("This file is no longer there.", status=NotFound.status)


@get("Download a file as the run left it", FileQuery, gives=None, answer_types=(BYTES,))
def run_file(request: Request, run_id: UUID) -> HttpResponseBase:
    return download(request, lookup.files_of_run(caller_of(request), run_id), path_in(request))
