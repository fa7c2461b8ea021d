"""A file's name may hold any byte, so it needs care in a URL and on a page."""

import os
import posixpath
import re
from pathlib import PurePosixPath
from urllib.parse import parse_qs, unquote

from django.http import HttpRequest

from core.pages import route_url
from core.redaction import show_controls
from previews.sources import Source

_OTHER_HOST = re.compile(r"[a-z][a-z0-9+.-]*:|[/\\]{2}", re.IGNORECASE)


def readable(path: str) -> str:
    """The path on one line, with invisible characters and bytes that are not UTF-8 spelt out."""
    text = os.fsencode(path).decode(errors="backslashreplace")
    return show_controls(text).replace("\n", "\\n")


def file_url(request: HttpRequest | None, route: str, source: Source, path: str, **query: object) -> str:
    return route_url(request, route, source.key, path=os.fsencode(path), **query)


def path_in(request: HttpRequest, name: str = "path") -> str:
    """A path in the query. `request.GET` would replace each byte that is not UTF-8."""
    query: str = request.META["QUERY_STRING"]
    return parse_qs(query, errors="surrogateescape").get(name, [""])[-1]


def paths_meant_by(reference: str, *, base: str) -> list[str]:
    """Where in a source to look for an address that the file at `base` names, nearest first."""
    name = unquote(re.split("[?#]", reference)[0], errors="surrogateescape")
    if not name or "\0" in name or _OTHER_HOST.match(reference):
        return []
    folders = list(PurePosixPath(base).parents)
    # A name that starts with a slash counts from the site's top folder, which may be any folder above the file.
    paths = (
        posixpath.normpath(f"{folder}/{name.lstrip('/')}") for folder in (folders if name[0] == "/" else folders[:1])
    )
    return [path for path in paths if path.partition("/")[0] not in (".", "..")]
