"""A CSV or TSV file as a table. Each cell stays the text that it is."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from io import StringIO
from itertools import islice

from core.text import Excerpt

MOST_ROWS = 100
MOST_COLUMNS = 40
MOST_TITLE_ROWS = 5
# Where two fit equally well the earlier wins, because commas are also found inside numbers and sentences.
_DELIMITERS = "\t;,|"
# Excel reads and writes this first line to name the delimiter.
_NAMED_DELIMITER = re.compile(r"sep=([^\r\n\"])(?:\r\n?|\n)", re.IGNORECASE)

Row = list[str]


@dataclass(frozen=True)
class Table:
    titles: list[str]
    header: Row
    rows: list[Row]
    has_more_rows: bool
    has_more_columns: bool


def table_of(excerpt: Excerpt, *, tabs: bool) -> Table | None:
    """`None` if there is not one whole row."""
    rows = _first_rows(*_with_its_delimiter(excerpt.text, tabs=tabs))
    if excerpt.is_cut:
        # Half a number would read as another number.
        rows = rows[:-1]
    if not rows:
        return None
    start = _header_index(rows)
    shown = rows[start : start + 1 + MOST_ROWS]
    width = max(map(len, shown))
    header, *body = ((row + [""] * width)[: min(width, MOST_COLUMNS)] for row in shown)
    return Table(
        titles=[row[0] for row in rows[:start]],
        header=header,
        rows=body,
        has_more_rows=excerpt.is_cut or len(rows) > start + len(shown),
        has_more_columns=width > MOST_COLUMNS,
    )


def all_rows(text: str, *, tabs: bool) -> Iterator[Row]:
    return _reader(*_with_its_delimiter(text, tabs=tabs))


def _with_its_delimiter(text: str, *, tabs: bool) -> tuple[str, str]:
    if named := _NAMED_DELIMITER.match(text):
        return text[named.end() :], named[1]
    if tabs and "\t" in text:
        return text, "\t"
    return text, max(_DELIMITERS, key=lambda delimiter: _regularity(_first_rows(text, delimiter)))


def _reader(text: str, delimiter: str) -> Iterator[Row]:
    return csv.reader(StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)


def _first_rows(text: str, delimiter: str) -> list[Row]:
    """Enough of the rows that hold anything to fill the table, and to tell whether there are more."""
    return list(islice(filter(_filled, _reader(text, delimiter)), MOST_TITLE_ROWS + MOST_ROWS + 3))


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _regularity(rows: list[Row]) -> int:
    """How many rows agree on a number of columns. `csv.Sniffer` is misled by a title or a decimal comma."""
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)


def _header_index(rows: list[Row]) -> int:
    """Spreadsheets often have a title above the header, in the first cell of a row of its own."""
    for index, row in enumerate(rows[: MOST_TITLE_ROWS + 1]):
        if _filled(row[1:]):
            return index
    return 0
