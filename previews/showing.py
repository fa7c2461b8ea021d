"""What a page shows of one file. Whatever is heavy is left for the browser to fetch when it comes into view."""

import os
from functools import lru_cache
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import quote

from django.http import HttpRequest
from django.utils.safestring import SafeString

from chat.highlighting import highlighted
from core.errors import NotFound
from core.pages import route_url
from core.text import Excerpt, excerpt_of
from previews.comparing.documents import Version
from previews.documents import document_of
from previews.kinds import OFFICE, Kind, kind_of, suffix_of
from previews.names import file_url, readable
from previews.reading.limits import LARGEST_PDF
from previews.sources import Source
from previews.tables import table_of

# This much of a text goes into the page itself.
TEXT_BYTES = 48 * 2**10
LARGEST = {Kind.IMAGE: 20 * 2**20, Kind.HTML: 5 * 2**20, Kind.PDF: LARGEST_PDF}

Shown = dict[str, Any]


def preview_of(request: HttpRequest | None, source: Source, path: str) -> Shown:
    """The context of `previews/_preview.html`, in which `shape` says what there is to show."""
    try:
        size = source.size(path)
        shown = _content(request, source, path, size)
    except NotFound:
        return {"shape": "missing"}
    download = file_url(request, "preview-file", source, path)
    return {**shown, "name": readable(PurePosixPath(path).name), "size": size, "download": download}


def is_too_large(path: str, size: int) -> bool:
    return size > LARGEST.get(kind_of(path), size)


def _content(request: HttpRequest | None, source: Source, path: str, size: int) -> Shown:
    kind = kind_of(path)
    if not size:
        return {"shape": "empty"}
    if is_too_large(path, size):
        return {"shape": "large"}
    if kind in (Kind.IMAGE, Kind.AUDIO, Kind.VIDEO):
        return {"shape": kind, "url": file_url(request, "preview-file", source, path, v=source.version(path))}
    if kind in (Kind.HTML, Kind.PDF):
        return {"shape": "frame", "url": file_url(request, "preview-frame", source, path, v=source.version(path))}
    if kind in OFFICE:
        return document_of(request, Version(source, path))
    if not (excerpt := excerpt_of(source.open(path), TEXT_BYTES)):
        return {"shape": "binary"}
    return {**_text(request, source, path, excerpt), "guessed_encoding": excerpt.guessed_encoding}


def _text(request: HttpRequest | None, source: Source, path: str, excerpt: Excerpt) -> Shown:
    kind = kind_of(path)
    if kind is Kind.TABLE and (table := table_of(excerpt, tabs=suffix_of(path) == ".tsv")):
        return {"shape": "table", "table": table}
    if kind is Kind.MARKDOWN:
        html = _prose(excerpt.text, path, route_url(request, "preview-file", source.key))
        return {"shape": "markdown", "html": html, "is_cut": excerpt.is_cut}
    return {"shape": "text", "html": highlighted(excerpt.text, suffix_of(path)[1:]), "is_cut": excerpt.is_cut}


# An open page is rendered again at every live update.
@lru_cache(maxsize=32)
def _prose(text: str, path: str, files_url: str) -> SafeString:
    # The parser is imported on first use, so that a server that shows no Markdown does not carry it.
    from previews.prose import rendered

    start = f"{files_url}{'&' if '?' in files_url else '?'}path="
    return rendered(text, path=path, url_of=lambda image: start + quote(os.fsencode(image)))
