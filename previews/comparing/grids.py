"""The cells, rows and columns that changed in a sheet. What has only moved with an inserted row is no change."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from core.names import some_of
from previews.comparing.alignment import Pair, aligned, with_moves
from previews.comparing.sections import Line, Section
from previews.reading.model import Block, Cell, Part, Style, letters_of
from previews.reading.text import with_its_formula

# More new results of unchanged formulas than this are counted and not listed, as those of a running total would be.
MOST_RESULTS_LISTED = 20
_CELL = r"\$?[A-Z]{1,3}\$?\d+"
_CELLS = rf"{_CELL}(?::{_CELL})?|\$?[A-Z]{{1,3}}:\$?[A-Z]{{1,3}}"
_REFERENCE = re.compile(rf"""(?P<text>"[^"]*")|(?P<sheet>'[^']+'!|[\w.]+!)?(?<![\w.])(?P<cells>{_CELLS})(?![\w(])""")
_ADDRESS = re.compile(r"(\$?)([A-Z]+)(\$?)(\d*)")


class _Row(NamedTuple):
    block: Block
    content: tuple[Hashable, ...]

    @property
    def name(self) -> Hashable:
        return self.content[:1]


class Grids:
    """Two versions of a sheet, with their rows and columns paired."""

    def __init__(self, old: Part, new: Part) -> None:
        self._old = old
        self._new = new
        self._headers = _headers_of(new)
        self._all_columns = list(_paired_columns(_headers_of(old), self._headers))
        # Old number to new number, for those that are on both sides.
        self._columns = {before: after for before, after in self._all_columns if before and after}
        self._letters = {letters_of(before): letters_of(after) for before, after in self._columns.items()}
        kept = {after: after for after in self._columns.values()}
        self._kept_columns = kept.keys()
        old_rows = [_Row(row, _content_of(row, self._columns)) for row in old.blocks]
        found = list(_paired_rows(old_rows, [_Row(row, _content_of(row, kept)) for row in new.blocks]))
        self._pairs = [
            (before.block if before else None, after.block if after else None) for before, after, _ in found
        ]
        self._moved_rows = sum(has_moved for _, _, has_moved in found)
        self._rows = {before.level: after.level for before, after in self._pairs if before and after}
        self._old_rows = sorted(self._rows)
        self._added_rows = {after.level for before, after in self._pairs if after and not before}
        # `section` fills these. The second has the addresses of the formulas that did not follow a change.
        self._with_new_results: list[Line] = []
        self.stale: list[str] = []

    def section(self, sheets: Mapping[str, "Grids"]) -> Section:
        """`sheets` are all of the workbook's by their old names, since a formula can name another sheet's cells."""
        lines = list(self._changed_columns())
        for before, after in self._pairs:
            if before and after:
                lines += self._changed_cells(before, after, sheets)
            else:
                lines.append(_whole_row(before, after))
        remarks = []
        if len(self._with_new_results) > MOST_RESULTS_LISTED:
            remarks.append(f"{len(self._with_new_results):,} cells have the same formula and a new result.")
        else:
            lines += self._with_new_results
        if self._moved_rows:
            remarks.append("Its rows are in another order.")
        if self.stale:
            cells = some_of(self.stale)
            remarks.append(f"Formulas did not follow the changed rows, columns or names, and may be wrong: {cells}.")
        return Section(self._new, lines, remarks=remarks)

    def flattened(self) -> Iterator[str]:
        """The addresses of the cells that had a formula, and now have none."""
        # A row that is rewritten whole looks removed, and then added with figures where its formulas were.
        in_removed_rows: set[int] = set()
        for before, after in self._pairs:
            had = (
                {self._columns.get(cell.column, 0) for cell in before.cells if cell.formula} - {0} if before else set()
            )
            if not after:
                in_removed_rows |= had
                continue
            if before:
                lost = had - {cell.column for cell in after.cells if cell.formula}
                in_removed_rows = had if before.cells[0].text != after.cells[0].text else set()
            else:
                lost = in_removed_rows & {cell.column for cell in after.cells if cell.exact and not cell.formula}
            yield from (f"{letters_of(column)}{after.level}" for column in sorted(lost))

    def _changed_columns(self) -> Iterator[Line]:
        for before, after in self._all_columns:
            if not after and before:
                yield Line(_column_of(self._old, before), None, f"Column {letters_of(before)} removed")
            elif not before and after:
                yield Line(None, _column_of(self._new, after), f"Column {letters_of(after)} added")

    def _changed_cells(self, before: Block, after: Block, sheets: Mapping[str, "Grids"]) -> Iterator[Line]:
        old_cells = {self._columns[cell.column]: cell for cell in before.cells if cell.column in self._columns}
        new_cells = {cell.column: cell for cell in after.cells}
        for column in sorted(old_cells.keys() | (new_cells.keys() & self._kept_columns)):
            old = old_cells.get(column)
            new = new_cells.get(column)
            if old == new and not (old and old.formula):
                continue
            spot = f"{letters_of(column)}{after.level}"
            line = partial(self._line, old, new, row=after, column=column, spot=spot)
            if old and new and old.formula and new.formula:
                moved = self._as_moved(old.formula, sheets)
                if new.formula not in (moved, old.formula):
                    yield line()
                elif self._is_stale(new.formula, moved, row=after.level):
                    self.stale.append(spot)
                # A program that works nothing out saves no result, which does not make that a new one.
                elif old.text and new.text and _value_of(old) != _value_of(new):
                    self._with_new_results.append(line())
            elif not (old and new) or replace(old, column=column) != new:
                yield line()

    def _is_stale(self, formula: str, as_moved: str, *, row: int) -> bool:
        if formula != as_moved:
            # A range rightly stays as it is when the rows inside it are sorted.
            return not (self._moved_rows and ":" in formula)
        # A total that ends just above new rows, and stands just below them, leaves them out.
        last_above = next(above for above in range(row - 1, -1, -1) if above not in self._added_rows)
        return last_above < row - 1 and bool(re.search(rf":\$?[A-Z]+\$?{last_above}\b", formula))

    def _line(self, old: Cell | None, new: Cell | None, *, row: Block, column: int, spot: str) -> Line:
        look_alike = bool(old and new and with_its_formula(old) == with_its_formula(new))
        before, after = (
            Block(Style.PARAGRAPH, (cell.exact or f"{cell.text} (as text)") if look_alike else with_its_formula(cell))
            if cell
            else None
            for cell in (old, new)
        )
        first = row.cells[0]
        name = first.text if first.column != column and not first.exact else ""
        header = self._headers.get(column, "")
        label = ", ".join(text[:60] for text in (name, header if header != (new and new.text) else "") if text)
        return Line(before, after, label, spot)

    def _as_moved(self, formula: str, sheets: Mapping[str, "Grids"]) -> str:
        """As a spreadsheet program would have rewritten it."""

        def moved(reference: re.Match[str]) -> str:
            grids = sheets.get(reference["sheet"][:-1].strip("'")) if reference["sheet"] else self
            if reference["text"] or not grids:
                return reference[0]
            sheet = reference["sheet"] or ""
            if sheet and grids._old.name != grids._new.name:
                sheet = f"{grids._new.name}!" if grids._new.name.isalnum() else f"'{grids._new.name}'!"
            return sheet + _ADDRESS.sub(grids._moved_address, reference["cells"])

        return _REFERENCE.sub(moved, formula)

    def _moved_address(self, address: re.Match[str]) -> str:
        column_fixed, letters, row_fixed, row = address.groups()
        return f"{column_fixed}{self._letters.get(letters, letters)}{row_fixed}{row and self._moved_row(int(row))}"

    def _moved_row(self, row: int) -> int:
        """One that is empty or gone moves as the next one does."""
        following = self._old_rows[(at := bisect_left(self._old_rows, row)) : at + 1]
        return row + sum(self._rows[one] - one for one in following)


def _headers_of(sheet: Part) -> dict[int, str]:
    """Each column's text in the fullest of the first rows, since a title may stand above the header."""
    header = max((row.cells for row in sheet.blocks[:6]), key=len, default=())
    used = {cell.column for row in sheet.blocks for cell in row.cells}
    return dict.fromkeys(sorted(used), "") | {cell.column: cell.text for cell in header if not cell.exact}


def _paired_columns(old: dict[int, str], new: dict[int, str]) -> Iterator[tuple[int | None, int | None]]:
    """By their headers. Those between that have other headers, or none, are paired in order."""
    if old.keys() == new.keys():
        yield from ((column, column) for column in new)
        return
    keys = [lambda column: column[1] or column[0], lambda column: column[0]]
    for before, after in aligned(list(old.items()), list(new.items()), keys=keys, features=lambda column: {"any"}):
        yield before and before[0], after and after[0]


def _paired_rows(old: list[_Row], new: list[_Row]) -> Iterator[tuple[_Row | None, _Row | None, bool]]:
    """Each pair also says whether the row has moved."""

    def features(row: _Row) -> set[Hashable]:
        return set(row.content)

    in_old, in_new = Counter(row.name for row in old), Counter(row.name for row in new)
    pairs: list[Pair[_Row]] = []
    for before, after in aligned(old, new, keys=[attrgetter("content"), attrgetter("name")], features=features):
        # Rows that only stand in the same place are no pair if either is found elsewhere by its name.
        is_apart = before and after and before.name != after.name and 1 in (in_new[before.name], in_old[after.name])
        pairs += [(before, None), (None, after)] if is_apart else [(before, after)]
    return with_moves(pairs, key=attrgetter("name"), features=features)


def _content_of(row: Block, columns: Mapping[int, int]) -> tuple[Hashable, ...]:
    """A formula counts only as being one, since its text and its result change when other rows do."""
    cells = (cell for cell in row.cells if cell.column in columns)
    return tuple((columns[cell.column], "=" if cell.formula else _value_of(cell)) for cell in cells)


def _value_of(cell: Cell) -> str:
    return cell.exact or cell.text


def _whole_row(before: Block | None, after: Block | None) -> Line:
    row = after or before
    assert row
    block = Block(Style.PARAGRAPH, " · ".join(map(with_its_formula, row.cells)))
    return Line(None, block, f"Row {row.level} added") if after else Line(block, None, f"Row {row.level} removed")


def _column_of(sheet: Part, column: int) -> Block:
    cells = (cell for row in sheet.blocks for cell in row.cells if cell.column == column)
    return Block(Style.PARAGRAPH, " · ".join(map(with_its_formula, cells)))
