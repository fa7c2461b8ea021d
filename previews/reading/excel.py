"""A workbook. Nothing is worked out: a formula has the value that was saved with it, if any was."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from openpyxl import load_workbook

from previews.reading import limits
from previews.reading.model import Block, Cell, Part, Reading, Style, Unreadable
from previews.reading.number_formats import formatted
from previews.reading.package import Package, text_in
from previews.reading.pictures import Pictures

# By sheet, row and column.
Values = dict[tuple[str, int, int], Any]


def read(file: Path) -> Reading:
    package = Package(file)
    if sum(xml.count(b"</c>") for xml in package.entries(r"xl/worksheets/\w+\.xml")) > limits.MOST_CELLS:
        raise Unreadable(f"This workbook has more than {limits.MOST_CELLS:,} cells, which is too many to show here.")
    workbook = load_workbook(package.for_a_library(), read_only=True, keep_links=False)
    results = _saved_results(package)
    sheets = [
        Part(sheet.title, list(_rows_of(sheet, results)), is_grid=True, is_hidden=sheet.sheet_state != "visible")
        for sheet in workbook.worksheets
    ]
    pictures = Pictures()
    comments = package.elements(r"xl/comments[\w/]*\.xml", "comment")
    others = [
        Part("Comments", [Block(Style.PARAGRAPH, f"{one.get('ref')}: {text_in(one)}") for one in comments]),
        Part(
            "Names",
            [Block(Style.PARAGRAPH, f"{name} = {one.attr_text}") for name, one in workbook.defined_names.items()],
        ),
        Part("Hidden", [block for sheet in workbook.worksheets for block in _hidden_in(sheet, package)]),
        Part("Pictures", [pictures.block_for(content) for content in package.entries(r"xl/media/.+")]),
    ]
    return Reading([*sheets, *(part for part in others if part.blocks)], package.contents(), pictures.drawn)


def _saved_results(package: Package) -> Values:
    """openpyxl gives either a formula or its result, so that takes a second pass."""
    if not any(b"f><v>" in xml or b"/><v>" in xml for xml in package.entries(r"xl/worksheets/\w+\.xml")):
        return {}
    workbook = load_workbook(package.for_a_library(), read_only=True, keep_links=False, data_only=True)
    return {
        (sheet.title, cell.row, cell.column): cell.value
        for sheet in workbook.worksheets
        for row in _filled_rows(sheet)
        for cell in row
    }


def _hidden_in(sheet: Any, package: Package) -> Iterator[Block]:
    """The grid shows hidden rows and columns as any others, and openpyxl does not tell of them when it only reads."""
    for xml in package.entries(re.escape(sheet._worksheet_path)):
        kinds = Counter(re.findall(rb'<(?:\w+:)?(row|col) [^>]*hidden="(?:1|true)"', xml))
        for tag, name in ((b"row", "rows"), (b"col", "columns")):
            if kinds[tag]:
                yield Block(Style.PARAGRAPH, f"{sheet.title} has hidden {name}: {kinds[tag]}")


def _filled_rows(sheet: Any) -> Iterator[list[Any]]:
    # The size that a sheet states is often wrong, and whatever lay outside it would be passed over.
    sheet.reset_dimensions()
    return filter(None, ([cell for cell in row if cell.value is not None] for row in sheet.iter_rows()))


def _rows_of(sheet: Any, results: Values) -> Iterator[Block]:
    for row in _filled_rows(sheet):
        yield Block(Style.ROW, level=row[0].row, cells=tuple(_cell(one, sheet.title, results) for one in row))


def _cell(cell: Any, sheet: str, results: Values) -> Cell:
    value = cell.value
    formula = ""
    if cell.data_type == "f":
        formula = value if isinstance(value, str) else getattr(value, "text", None) or "=TABLE()"
        value = results.get((sheet, cell.row, cell.column))
    if value is None or isinstance(value, str):
        return Cell(cell.column, value or "", formula)
    exact = f"{value:.15g}" if type(value) in (int, float) else str(value)
    return Cell(cell.column, formatted(value, cell.number_format or "General"), formula, exact)
