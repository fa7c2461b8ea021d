"""Finds documents by the words in their names, their titles and their text."""

import html
import re
import unicodedata
from dataclasses import dataclass, field
from functools import lru_cache

from core.errors import NotFound
from core.text import excerpt_of
from previews.kinds import Kind, kind_of
from previews.sources import Source
from runs.documents.document import Document

MOST_READ = 1000
BYTES_READ = 64 * 2**10
_WITH_TEXT = {Kind.MARKDOWN, Kind.TABLE, Kind.HTML, Kind.OTHER}
_MARKUP = re.compile(r"<(style|script)\b.*?(?:</\1>|\Z)|<[^<>]*>", re.IGNORECASE | re.DOTALL)


class Search:
    """Every word must be found. Letter case and accents do not count."""

    def __init__(self, text: str) -> None:
        self._words = _folded(text).split()
        self._reads_left = MOST_READ

    @property
    def is_cut(self) -> bool:
        """Whether there were so many documents that some were searched by name alone."""
        return self._reads_left < 0

    def finds_in(self, *texts: str) -> bool:
        return not self._missing_from(*texts)

    def finds(self, document: Document, *titles: str) -> bool:
        if not (missing := self._missing_from(document.path, *titles)):
            return True
        if kind_of(document.path) not in _WITH_TEXT:
            return False
        self._reads_left -= 1
        try:
            text = "" if self.is_cut else _words_in(_Content(document.source, document.path, document.version))
        except NotFound:
            return False
        return all(word in text for word in missing)

    def _missing_from(self, *texts: str) -> list[str]:
        text = _folded(" ".join(texts)) if self._words else ""
        return [word for word in self._words if word not in text]


@dataclass(frozen=True)
class _Content:
    source: Source = field(compare=False)
    path: str
    version: str


# Each key that is typed searches again.
@lru_cache(maxsize=2 * MOST_READ)
def _words_in(content: _Content) -> str:
    """Each word once, which takes far less room than the text."""
    excerpt = excerpt_of(content.source.open(content.path), BYTES_READ)
    text = excerpt.text if excerpt else ""
    if kind_of(content.path) is Kind.HTML:
        text = html.unescape(_MARKUP.sub(" ", text))
    return " ".join(set(_folded(text).split()))


def _folded(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
