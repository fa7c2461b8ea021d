"""Finds documents by the words in their names, their titles and their text."""

import html
import re
import time
import unicodedata
from contextlib import suppress
from threading import Lock

from asgiref.sync import async_to_sync
from cachetools import LRUCache

from core.errors import NotFound
from core.text import excerpt_of
from previews.kinds import Kind, kind_of
from previews.reading.model import Unreadable
from previews.reading.readings import needs_a_process
from previews.reading.text import text_of
from runs.documents.document import Document

MOST_READ = 1000
BYTES_READ = 64 * 2**10
# Of an Office file or a PDF. Each takes a process to read, so one search reads new ones only for so long.
CHARACTERS_READ = 1_000_000
SECONDS_TO_READ = 8
_WITH_TEXT = {Kind.MARKDOWN, Kind.TABLE, Kind.HTML, Kind.OTHER}
_MARKUP = re.compile(r"<(style|script)\b.*?(?:</\1>|\Z)|<[^<>]*>", re.IGNORECASE | re.DOTALL)

# By a document's path and version, since each key that is typed searches again.
_known: LRUCache[tuple[str, str], str] = LRUCache(64 * 2**20, getsizeof=lambda words: 200 + len(words))
_lock = Lock()


class Search:
    """Every word must be found. Letter case and accents do not count."""

    def __init__(self, text: str) -> None:
        self._words = _folded(text).split()
        self._reads_left = MOST_READ
        self._deadline = time.monotonic() + SECONDS_TO_READ
        # Whether there were so many documents that some were searched by name alone.
        self.is_cut = False

    def finds_in(self, *texts: str) -> bool:
        return not self._missing_from(*texts)

    def finds(self, document: Document, *titles: str) -> bool:
        if not (missing := self._missing_from(document.path, *titles)):
            return True
        if not (kind_of(document.path) in _WITH_TEXT or needs_a_process(document.path)):
            return False
        try:
            text = self._words_of(document)
        except NotFound:
            return False
        return all(word in text for word in missing)

    def _words_of(self, document: Document) -> str:
        key = document.path, document.version
        self._reads_left -= 1
        with _lock:
            known = _known.get(key)
        is_too_late = known is None and needs_a_process(document.path) and time.monotonic() > self._deadline
        if self._reads_left < 0 or is_too_late:
            self.is_cut = True
            return ""
        if known is None:
            known = _words_in(document)
            with _lock:
                _known[key] = known
        return known

    def _missing_from(self, *texts: str) -> list[str]:
        text = _folded(" ".join(texts)) if self._words else ""
        return [word for word in self._words if word not in text]


def _words_in(document: Document) -> str:
    """Each word once, which takes far less room than the text."""
    text = ""
    if needs_a_process(document.path):
        with suppress(Unreadable):
            text = async_to_sync(text_of)(document.source, document.path)[:CHARACTERS_READ]
    elif excerpt := excerpt_of(document.source.open(document.path), BYTES_READ):
        text = excerpt.text
    if kind_of(document.path) is Kind.HTML:
        text = html.unescape(_MARKUP.sub(" ", text))
    return " ".join(set(_folded(text).split()))


def _folded(text: str) -> str:
    """Without the commas of a figure, since 4,800 and 4800 are the same."""
    return re.sub(r"[\u0300-\u036f]|(?<=\d),(?=\d{3})", "", unicodedata.normalize("NFKD", text.casefold()))
