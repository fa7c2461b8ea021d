"""The cells, rows and columns that changed in a sheet. What has only moved with an inserted row is no change."""

import re
from collections.abc import Hashable, Iterator, Mapping
from functools import partial

from previews.comparing.alignment import aligned
from previews.comparing.sections import Line, Section
from previews.reading.model import Block, Cell, Part, Style, letters_of
from previews.reading.text import with_its_formula

# More new results of unchanged formulas than this are counted and not listed, as those of a running total would be.
MOST_RESULTS_LISTED = 20
_CELL = r"\$?[A-Z]{1,3}\$?\d+"
_REFERENCE = re.compile(
    rf"""(?P<text>"[^"]*")|(?P<sheet>'[^']+'!|[\w.]+!)?(?<![\w.])(?P<cells>{_CELL}(?::{_CELL})?)(?![\w(])"""
)
_ADDRESS = re.compile(r"(\$?)([A-Z]+)(\$?)(\d+)")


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
        sides = [
            [(row, _content_of(row, columns)) for row in part.blocks]
            for part, columns in ((old, self._columns), (new, kept))
        ]
        pairs = aligned(*sides, keys=[lambda row: row[1], lambda row: row[1][:1]], features=lambda row: set(row[1]))
        self._pairs = [(before and before[0], after and after[0]) for before, after in pairs]
        self._rows = {before.level: after.level for before, after in self._pairs if before and after}
        # The addresses of the cells that had a formula, and now have none.
        self.flattened: list[str] = []
        self._with_new_results: list[Line] = []
        self._left_behind: list[str] = []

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
        if self._left_behind:
            remarks.append(
                "Rows or columns have moved, but formulas still name their old places: "
                f"{len(self._left_behind):,} of them, starting with {self._left_behind[0]}."
            )
        return Section(self._new, lines, remarks=remarks)

    def _changed_columns(self) -> Iterator[Line]:
        for before, after in self._all_columns:
            if not after and before:
                yield Line(_column_of(self._old, before), None, f"Column {letters_of(before)} removed")
            elif not before and after:
                yield Line(None, _column_of(self._new, after), f"Column {letters_of(after)} added")

    def _changed_cells(self, before: Block, after: Block, sheets: Mapping[str, "Grids"]) -> Iterator[Line]:
        old_cells = {self._columns[cell.column]: cell for cell in before.cells if cell.column in self._columns}
        new_cells = {cell.column: cell for cell in after.cells}
        for column in self._columns.values():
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
                elif new.formula != moved:
                    self._left_behind.append(spot)
                # A program that works nothing out saves no result, which does not make that a new one.
                elif old.text and new.text and _value_of(old) != _value_of(new):
                    self._with_new_results.append(line())
            elif not (old and new) or (_value_of(old), old.text, old.formula) != (
                _value_of(new),
                new.text,
                new.formula,
            ):
                if old and old.formula:
                    self.flattened.append(spot)
                yield line()

    def _line(self, old: Cell | None, new: Cell | None, *, row: Block, column: int, spot: str) -> Line:
        is_rounded_alike = old and new and old.text == new.text and _value_of(old) != _value_of(new)
        before, after = (
            Block(Style.PARAGRAPH, _value_of(cell) if is_rounded_alike else with_its_formula(cell)) if cell else None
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
        return f"{column_fixed}{self._letters.get(letters, letters)}{row_fixed}{self._rows.get(int(row), row)}"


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
