"""What a page shows of an Office file, and of how any document changed. These give the context of a preview."""

import os
from collections.abc import Container
from typing import Any

from asgiref.sync import async_to_sync
from django.http import HttpRequest

from core.errors import NotFound
from previews.comparing.documents import Version, comparison_of
from previews.comparing.sections import Section, as_it_is
from previews.kinds import OFFICE, Kind, is_prose_or_table, kind_of
from previews.layout import Layout
from previews.names import file_url
from previews.reading.model import Unreadable
from previews.reading.readings import reading_of

_NOT_DRAWN = ("chart", "diagram", "equation", "pivot table")


def can_be_compared(old_path: str, path: str) -> bool:
    kind = kind_of(path)
    return kind is kind_of(old_path) and (kind in (*OFFICE, Kind.PDF, Kind.IMAGE) or is_prose_or_table(path))


def document_of(request: HttpRequest | None, file: Version) -> dict[str, Any]:
    try:
        reading = async_to_sync(reading_of)(*file)
    except Unreadable as cause:
        return {"shape": "unreadable", "cause": str(cause)}
    layout = _layout(request, list(map(as_it_is, reading.parts)), reading.pictures, file)
    return {
        "shape": "document",
        "stretches": list(layout.beginning()),
        "has_formulas": any(cell.formula for part in reading.parts for row in part.blocks for cell in row.cells),
        "not_drawn": [(kind, reading.contents[kind]) for kind in _NOT_DRAWN if kind in reading.contents],
    }


def changes_in(request: HttpRequest | None, file: Version, *, since: Version) -> dict[str, Any]:
    if kind_of(file.path) is Kind.IMAGE:
        sides = (("Before", since), ("Now", file))
        return {
            "shape": "pictures",
            "pictures": [(caption, _url(request, "preview-file", one)) for caption, one in sides],
        }
    try:
        comparison = async_to_sync(comparison_of)(since, file)
    except Unreadable as cause:
        return {"shape": "incomparable", "cause": str(cause)}
    layout = _layout(request, comparison.sections, comparison.pictures, file, since)
    return {"shape": "changes", "stretches": list(layout.beginning()), "lost": comparison.lost}


def more_of(request: HttpRequest, file: Version, *, since: Version | None, section: int, start: int) -> dict[str, Any]:
    try:
        if since:
            comparison = async_to_sync(comparison_of)(since, file)
            layout = _layout(request, comparison.sections, comparison.pictures, file, since)
        else:
            reading = async_to_sync(reading_of)(*file)
            layout = _layout(request, list(map(as_it_is, reading.parts)), reading.pictures, file)
        return {"stretch": layout.further(section, start)}
    except (Unreadable, IndexError):
        raise NotFound("The file has no such part; load its page again.") from None


def picture_in(file: Version, name: str) -> bytes:
    try:
        return async_to_sync(reading_of)(*file).pictures[name]
    except (Unreadable, KeyError):
        raise NotFound("The file has no such picture; load its page again.") from None


def _layout(
    request: HttpRequest | None,
    sections: list[Section],
    pictures: Container[str],
    file: Version,
    since: Version | None = None,
) -> Layout:
    older = {"since": since.source.key, "was": os.fsencode(since.path)} if since else {}

    def url_of_more(section: int, start: int) -> str:
        return _url(request, "preview-more", file, section=section, start=start, **older)

    def url_of_picture(name: str, is_old: bool) -> str:
        return _url(request, "preview-picture", since if since and is_old else file, picture=name)

    return Layout(sections, pictures, url_of_more, url_of_picture)


def _url(request: HttpRequest | None, route: str, file: Version, **query: object) -> str:
    return file_url(request, route, file.source, file.path, v=file.source.version(file.path), **query)
