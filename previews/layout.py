"""Lays sections out for `previews/_sections.html`, a bounded stretch at a time."""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from django.utils.html import escape, format_html

from core.redaction import hide_our_tokens, show_controls
from previews.comparing.alignment import aligned
from previews.comparing.sections import Line, Section
from previews.comparing.words import marked
from previews.reading.model import Block, Cell, Style, letters_of

# About so many bytes of HTML go into one answer.
ROOM = 36_000
MARKUP_OF_A_PIECE = 50
LONGEST_TEXT = 10_000
MOST_COLUMNS = 60


class ShownCell(NamedTuple):
    html: str = ""
    formula: str = ""
    spot: str = ""
    is_number: bool = False


class ShownRow(NamedTuple):
    kind: str
    number: int
    cells: list[ShownCell]


@dataclass
class Piece:
    """A paragraph, a picture or a table."""

    line: Line
    html: str = ""
    rows: list[ShownRow] = field(default_factory=list)
    # For a picture, its address as it was and as it is. One that cannot be drawn has an empty one.
    pictures: list[tuple[str, str]] = field(default_factory=list)


@dataclass
class Stretch:
    section: Section
    pieces: list[Piece]
    # The letters of a sheet's columns, and how many further ones it has.
    letters: list[str]
    columns_left_out: int
    # Where the rest is, if this is not all.
    more_url: str


@dataclass
class Layout:
    sections: Sequence[Section]
    drawn_pictures: Container[str]
    # They take a section's and a line's number, and a picture's name with whether it is from the old version.
    url_of_more: Callable[[int, int], str]
    url_of_picture: Callable[[str, bool], str]

    def beginning(self) -> Iterator[Stretch]:
        """Each section gets a share, so that a long first one does not hide the others."""
        room = ROOM
        for index in range(len(self.sections)):
            share = room // min(len(self.sections) - index, 3)
            stretch, used = self._stretch(index, 0, share if share > ROOM // 20 else 0)
            room -= used
            yield stretch

    def further(self, index: int, start: int) -> Stretch:
        return self._stretch(index, start, ROOM)[0]

    def _stretch(self, index: int, start: int, room: int) -> tuple[Stretch, int]:
        section = self.sections[index]
        end = start
        used = 0
        while end < len(section.lines) and used < room:
            used += _weight_of(section.lines[end])
            end += 1
        lines = section.lines[start:end]
        more_url = self.url_of_more(index, end) if end < len(section.lines) else ""
        if not section.is_grid:
            return Stretch(section, list(self._pieces(lines)), [], 0, more_url), used
        columns = sorted({cell.column for line in lines for cell in line.block.cells})
        shown = columns[:MOST_COLUMNS]
        pieces = [Piece(lines[0], rows=[_row_of_a_sheet(line, shown) for line in lines])] if lines else []
        return Stretch(section, pieces, list(map(letters_of, shown)), len(columns) - len(shown), more_url), used

    def _pieces(self, lines: Sequence[Line]) -> Iterator[Piece]:
        table = None
        for line in lines:
            if line.block.style is Style.PICTURE:
                yield Piece(line, pictures=list(self._pictures(line)))
            elif line.block.style is not Style.ROW:
                yield Piece(line, html=_html_of(line))
            elif table and line.block.level > 1 and not line.label:
                table.rows.append(_row_of_a_table(line))
            else:
                table = Piece(line, rows=[_row_of_a_table(line)])
                yield table
            if line.block.style is not Style.ROW:
                table = None

    def _pictures(self, line: Line) -> Iterator[tuple[str, str]]:
        captions = {"same": ("", ""), "added": ("", "Added"), "removed": ("Removed", ""), "changed": ("Before", "Now")}
        sides = zip(captions[line.kind], (line.kind != "same" and line.old, line.new), strict=True)
        for caption, block in sides:
            if block:
                is_drawn = block.picture in self.drawn_pictures
                yield caption, self.url_of_picture(block.picture, block is not line.new) if is_drawn else ""


def _weight_of(line: Line) -> int:
    """The empty cells before a filled one take room too."""
    block = line.block
    texts = (block.text, *(cell.text + cell.formula for cell in block.cells[:MOST_COLUMNS]))
    width = min(block.cells[-1].column, MOST_COLUMNS) if block.cells else 0
    weight = sum(min(len(text), LONGEST_TEXT) for text in texts) + len(line.label) + MARKUP_OF_A_PIECE * (2 + width)
    return 2 * weight if line.kind == "changed" else weight


def _html_of(line: Line) -> str:
    if line.kind == "same":
        return _with_emphasis(line.block)
    old, new = (block.text if block else "" for block in (line.old, line.new))
    if line.old and line.new and not line.spot:
        return marked(_readable(old), _readable(new))
    return _whole(old, new)


def _whole(old: str, new: str) -> str:
    sides = (("del", old), ("ins", new))
    return " ".join(format_html("<{0}>{1}</{0}>", tag, _cut(text)) for tag, text in sides if text)


def _with_emphasis(block: Block) -> str:
    if not block.emphasis or len(block.text) > LONGEST_TEXT:
        return escape(_cut(block.text))
    pieces = []
    edges = {0, len(block.text), *(edge for one in block.emphasis for edge in (one.start, one.end))}
    for start, end in pairwise(sorted(edges)):
        html: str = escape(_readable(block.text[start:end]))
        for is_bold in {one.is_bold for one in block.emphasis if one.start <= start < one.end}:
            html = f"<b>{html}</b>" if is_bold else f"<i>{html}</i>"
        pieces.append(html)
    return "".join(pieces)


def _row_of_a_table(line: Line) -> ShownRow:
    old, new = (_texts_in(block) for block in (line.old, line.new))
    cells: list[str]
    if line.kind == "same":
        cells = [escape(_cut(text)) for text in new]
    else:
        pairs = zip(old, new, strict=True) if len(old) == len(new) else aligned(old, new, keys=[str], features=set)
        cells = [
            marked(_readable(one), _readable(other)) if one and other else _whole(one or "", other or "")
            for one, other in pairs
        ]
    return ShownRow(line.kind, line.block.level, list(map(ShownCell, cells)))


def _texts_in(row: Block | None) -> list[str]:
    texts = {cell.column: cell.text for cell in row.cells} if row else {}
    return [texts.get(column, "") for column in range(1, max(texts, default=0) + 1)]


def _row_of_a_sheet(line: Line, columns: list[int]) -> ShownRow:
    number = line.block.level
    cells = {cell.column: _cell_of_a_sheet(cell, number) for cell in line.block.cells if cell.column <= columns[-1]}
    return ShownRow(line.kind, number, [cells.get(column, ShownCell()) for column in columns])


def _cell_of_a_sheet(cell: Cell, row: int) -> ShownCell:
    return ShownCell(escape(_cut(cell.text)), _cut(cell.formula), f"{letters_of(cell.column)}{row}", bool(cell.exact))


def _cut(text: str) -> str:
    rest = f" … and {len(text) - LONGEST_TEXT:,} more characters" if len(text) > LONGEST_TEXT else ""
    return _readable(text[:LONGEST_TEXT]) + rest


def _readable(text: str) -> str:
    return show_controls(hide_our_tokens(text))
