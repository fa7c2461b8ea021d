"""A Word file. mammoth makes simple HTML of it, of which only the text and the structure are kept."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, fromstring

import mammoth
from mammoth.docx.files import InvalidFileReferenceError

from previews.reading.model import Block, Cell, Emphasis, Part, Reading, Style
from previews.reading.package import Package, text_in
from previews.reading.pictures import Pictures

_STYLES = """
p[style-name='Title'] => h1:fresh
p[style-name='Subtitle'] => h2:fresh
comment-reference => sup
"""
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_LISTS = ("ul", "ol")
# These begin a new line inside a cell or an item.
_LINES = {"p", "br", "li", "tr", "td", "th", *_HEADINGS}


def read(file: Path) -> Reading:
    package = Package(file)
    document = _Document(package)
    left_out_by_mammoth = [
        _texts_of(package, "Equations", r"word/document\d*\.xml", "oMath"),
        _texts_of(package, "Header", r"word/header\d*\.xml", "p"),
        _texts_of(package, "Footer", r"word/footer\d*\.xml", "p"),
        _hidden_text(package),
    ]
    parts = [part for part in (*document.parts(), *left_out_by_mammoth) if part.blocks or not part.name]
    return Reading(parts, package.contents(), document.pictures.drawn)


def _texts_of(package: Package, name: str, entries: str, tag: str) -> Part:
    texts = dict.fromkeys(map(text_in, package.elements(entries, tag)))
    return Part(name, [Block(Style.PARAGRAPH, text) for text in texts if text])


def _hidden_text(package: Package) -> Part:
    """mammoth shows it as any other text, so it is named here too."""
    entries = r"word/document\d*\.xml"
    has_any = any(b"vanish" in xml for xml in package.entries(entries))
    runs = (run for run in package.elements(entries, "r") if run.find("{*}rPr/{*}vanish") is not None)
    return Part(
        "Hidden text", [Block(Style.PARAGRAPH, text) for text in map(text_in, runs if has_any else ()) if text]
    )


class _Document:
    def __init__(self, package: Package) -> None:
        self.pictures = Pictures()
        converted = mammoth.convert_to_html(
            package.for_a_library(),
            style_map=_STYLES,
            # A file could otherwise choose the HTML that it becomes, and name files on this computer to be read.
            include_embedded_style_map=False,
            external_file_access=False,
            convert_image=mammoth.images.img_element(self._picture),
        )
        self._body = fromstring(f"<body>{converted.value}</body>")

    def parts(self) -> Iterator[Part]:
        named: dict[str, list[Block]] = {"": [], "Notes": [], "Comments": []}
        for element in self._body:
            named[_part_for(element)] += _blocks_in(element)
        links = (one for one in self._body.iter("a") if not one.get("href", "#").startswith("#"))
        named["Links"] = [Block(Style.PARAGRAPH, f"{_Text(link).text}: {link.get('href')}") for link in links]
        return (Part(name, blocks) for name, blocks in named.items())

    def _picture(self, image: Any) -> dict[str, str]:
        content = b""
        with suppress(InvalidFileReferenceError, KeyError), image.open() as file:
            content = file.read()
        return {"src": self.pictures.block_for(content).picture}


def _part_for(element: Element) -> str:
    if element.tag == "dl":
        return "Comments"
    is_note = element.tag == "ol" and element[0].get("id", "").startswith(("footnote-", "endnote-"))
    return "Notes" if is_note else ""


def _blocks_in(element: Element, depth: int = 1) -> Iterator[Block]:
    if element.tag == "table":
        yield from _rows_in(element)
    elif element.tag in _LISTS:
        for number, item in enumerate(element, start=1):
            inner = [child for child in item if child.tag in _LISTS]
            for child in inner:
                item.remove(child)
            yield from _line(item, Style.ITEM, depth, marker=f"{number}." if element.tag == "ol" else "•")
            yield from (block for child in inner for block in _blocks_in(child, depth + 1))
    elif element.tag == "dl":
        yield from (block for child in element for block in _blocks_in(child))
    elif element.tag in _HEADINGS:
        yield from _line(element, Style.HEADING, _HEADINGS[element.tag])
    else:
        yield from _line(element, Style.PARAGRAPH, 1)


def _rows_in(table: Element) -> Iterator[Block]:
    # By column, the last row that a merged cell reaches down to.
    taken_until: dict[int, int] = {}
    for number, row in enumerate((*table.findall("thead/tr"), *table.findall("tbody/tr"), *table.findall("tr")), 1):
        cells = []
        column = 1
        for cell in row:
            while taken_until.get(column, 0) >= number:
                column += 1
            cells.append(Cell(column, _Text(cell).text))
            width = int(cell.get("colspan", 1))
            taken_until |= dict.fromkeys(range(column, column + width), number + int(cell.get("rowspan", 1)) - 1)
            column += width
        yield Block(Style.ROW, level=number, cells=tuple(cells))
    yield from _pictures_in(table)


def _line(element: Element, style: Style, level: int, *, marker: str = "") -> Iterator[Block]:
    found = _Text(element)
    if found.text:
        yield Block(style, found.text, level, marker=marker, emphasis=tuple(found.emphasis))
    yield from _pictures_in(element)


def _pictures_in(element: Element) -> Iterator[Block]:
    return (Block(Style.PICTURE, one.get("alt", ""), picture=one.get("src", "")) for one in element.iter("img"))


class _Text:
    def __init__(self, element: Element) -> None:
        self.text = ""
        self.emphasis: list[Emphasis] = []
        self._add(element)
        self.text = self.text.rstrip()

    def _add(self, element: Element) -> None:
        # This is the link that leads from a note back into the text.
        if element.text == "↑" and "-ref-" in element.get("href", ""):
            return
        if element.tag in _LINES and self.text and not self.text.endswith("\n"):
            self.text += "\n"
        start = len(self.text)
        self.text += "[struck out: " * (element.tag == "s") + (element.text or "")
        for child in element:
            self._add(child)
            self.text += child.tail or ""
        self.text += "]" * (element.tag == "s")
        if element.tag in ("strong", "em"):
            self.emphasis.append(Emphasis(start, len(self.text), is_bold=element.tag == "strong"))
