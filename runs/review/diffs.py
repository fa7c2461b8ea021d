"""One file's changes, as numbered and coloured lines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby, islice

from django.utils.html import escape

from chat.highlighting import highlighted_lines
from core.redaction import hide_our_tokens, show_controls
from core.text import decoded

LONGEST_LINE = 2000
_HUNK = re.compile(r"@@ -(\d+)\S* \+(\d+)")


@dataclass(frozen=True)
class Row:
    # `same`, `added` or `removed`, or `gap` where lines are passed over.
    kind: str
    old: int | None = None
    new: int | None = None
    # The line as it is in the file until `rows_of` gives it, and as HTML from then on.
    text: str = ""

    @property
    def tag(self) -> str:
        return {"added": "ins", "removed": "del"}.get(self.kind, "span")


def rows_of(patch: bytes, path: str, *, start: int, most: int) -> tuple[list[Row], bool]:
    """At most so many rows from `start` on, and whether there are more."""
    rows = list(islice(_parsed(decoded(patch) or patch.decode(errors="replace")), start, start + most + 1))
    language = path.rpartition("/")[2].rpartition(".")[2]
    hunks = (list(hunk) for _, hunk in groupby(rows[:most], key=lambda row: row.kind == "gap"))
    return [row for hunk in hunks for row in _coloured(hunk, language)], len(rows) > most


def _parsed(patch: str) -> Iterator[Row]:
    old = new = None
    for line in patch.split("\n"):
        if hunk := _HUNK.match(line):
            old, new = map(int, hunk.groups())
            if max(old, new) > 1:
                yield Row("gap")
        elif old is not None and new is not None and line[:1] in ("+", "-", " "):
            kind = {"+": "added", "-": "removed", " ": "same"}[line[0]]
            yield Row(kind, None if kind == "added" else old, None if kind == "removed" else new, _readable(line[1:]))
            if kind != "added":
                old += 1
            if kind != "removed":
                new += 1


def _readable(line: str) -> str:
    text = hide_our_tokens(line.removeprefix("\ufeff").removesuffix("\r"))
    rest = f" … and {len(text) - LONGEST_LINE:,} more characters" if len(text) > LONGEST_LINE else ""
    return show_controls(text[:LONGEST_LINE]) + rest


def _coloured(hunk: list[Row], language: str) -> Iterator[Row]:
    """Each side is coloured as the code that it is, and not as a mixture of both."""
    before = iter(highlighted_lines([row.text for row in hunk if row.old], language))
    after = iter(highlighted_lines([row.text for row in hunk if row.new], language))
    for row in hunk:
        old = next(before) if row.old else escape("")
        new = next(after) if row.new else None
        yield replace(row, text=old if new is None else new)
