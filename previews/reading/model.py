"""What a person would read in a file, whatever its format. All of it is plain text, and none of it is markup."""

from enum import StrEnum

from msgspec import Struct

from core.errors import WrongState


class Unreadable(WrongState):
    """The message names the cause, as a whole sentence."""


class Style(StrEnum):
    PARAGRAPH = "paragraph"
    HEADING = "heading"
    ITEM = "item"
    # What the speaker of a slide says.
    NOTE = "note"
    ROW = "row"
    PICTURE = "picture"


class Cell(Struct, frozen=True, array_like=True, gc=False):
    # From 1.
    column: int
    # As its number format shows it. A formula that no spreadsheet program has worked out yet has none.
    text: str
    formula: str = ""
    # For a number, all of its digits, since the text may round them.
    exact: str = ""


class Emphasis(Struct, frozen=True, array_like=True):
    start: int
    end: int
    is_bold: bool


class Block(Struct, frozen=True, array_like=True, gc=False):
    style: Style
    text: str = ""
    # A heading's or an item's depth, or a row's number, from 1. A table begins with each row 1.
    level: int = 1
    cells: tuple[Cell, ...] = ()
    # What stands before an item, such as "2.".
    marker: str = ""
    emphasis: tuple[Emphasis, ...] = ()
    # A picture's name in `Reading.pictures`. One that cannot be drawn has a name too, to be compared by.
    picture: str = ""


class Part(Struct, frozen=True):
    """A sheet, a slide, or a part of a document such as its footnotes. A document's body has no name."""

    name: str
    blocks: list[Block]
    # Its rows are those of one grid, in which a cell has an address.
    is_grid: bool = False
    is_slide: bool = False
    is_hidden: bool = False


class Reading(Struct, frozen=True):
    parts: list[Part]
    # How many it has of each kind of thing whose loss would matter, such as {"chart": 2}.
    contents: dict[str, int] = {}
    # As WebP.
    pictures: dict[str, bytes] = {}


def row_of(texts: list[str], *, number: int) -> Block:
    cells = tuple(Cell(column, text) for column, text in enumerate(texts, start=1) if text)
    return Block(Style.ROW, level=number, cells=cells)


def letters_of(column: int) -> str:
    above, last = divmod(column - 1, 26)
    return (letters_of(above) if above else "") + chr(ord("A") + last)
