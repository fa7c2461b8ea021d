"""What Word, Excel and PowerPoint files have in common: each is a zip archive of XML."""

import re
from collections import Counter
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

from previews.reading import limits
from previews.reading.model import Unreadable

# Office wraps an encrypted file in the container of its old formats.
_OLD_CONTAINER = bytes.fromhex("d0cf11e0a1b11ae1")
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_STRICT_NAMESPACE = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
_WITH_CONTENT = re.compile(r"(?:word/(?:document|header|footer)|xl/drawings/drawing|ppt/slides/slide)\d*\.xml")
_ELEMENTS = {
    b"pic": "picture",
    b"chart": "chart",
    b"tbl": "table",
    b"oMath": "equation",
    b"relIds": "diagram",
    b"footnoteReference": "footnote",
}
_ELEMENT = re.compile(rb"<(?:\w+:)?(%b)[\s>]" % b"|".join(_ELEMENTS))
_FOLDERS = {"xl/tables": "table", "xl/pivotTables": "pivot table"}


class Package:
    def __init__(self, file: Path) -> None:
        self._content = file.read_bytes()
        if self._content.startswith(_OLD_CONTAINER):
            if _ENCRYPTED in self._content:
                raise Unreadable("This file needs a password, so it cannot be shown here.")
            raise Unreadable(f"This file is in Office's old format, though its name ends in {file.suffix}.")
        self._archive = ZipFile(BytesIO(self._content))
        entries = self._archive.infolist()
        # An entry is never unpacked past the size that it states.
        if sum(one.file_size for one in entries) > limits.LARGEST_UNPACKED or len(entries) > limits.MOST_ZIP_ENTRIES:
            most = f"{limits.LARGEST_UNPACKED // 2**20} MiB or {limits.MOST_ZIP_ENTRIES:,} parts"
            raise Unreadable(f"Unpacked, this file is over {most}, which is too large to show here.")

    def for_a_library(self) -> BytesIO:
        """The strict format differs in its namespaces, and openpyxl finds no sheets in it."""
        if not _STRICT_NAMESPACE.search(self._archive.read("_rels/.rels")):
            return BytesIO(self._content)
        usual = BytesIO()
        with ZipFile(usual, "w") as archive:
            for name in self._archive.namelist():
                content = self._archive.read(name)
                archive.writestr(name, _STRICT_NAMESPACE.sub(rb"http://schemas.openxmlformats.org/\1/2006/", content))
        return usual

    def entries(self, pattern: str) -> Iterator[bytes]:
        return (self._archive.read(name) for name in sorted(self._archive.namelist()) if re.fullmatch(pattern, name))

    def elements(self, pattern: str, tag: str) -> Iterator[ElementTree.Element]:
        for content in self.entries(pattern):
            yield from ElementTree.fromstring(content).iterfind(f".//{{*}}{tag}")

    def contents(self) -> dict[str, int]:
        """It counts in the file itself, since the libraries pass over what they do not know."""
        found = Counter(_ELEMENTS[tag] for xml in self.entries(_WITH_CONTENT.pattern) for tag in _ELEMENT.findall(xml))
        for folder, kind in _FOLDERS.items():
            found.update(kind for _ in self.entries(rf"{folder}/\w+\.xml"))
        return dict(found)


def text_in(element: ElementTree.Element) -> str:
    return "".join(piece.text or "" for piece in element.iterfind(".//{*}t")).strip()
