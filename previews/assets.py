"""The styles, images and fonts of an HTML file, as `data:` addresses.

A sandboxed frame has no origin, so it could not fetch them: its requests carry no cookie.
"""

import re
from base64 import b64encode
from contextlib import suppress

from core.errors import NotFound
from core.text import decoded
from previews.kinds import media_type_of
from previews.names import paths_meant_by
from previews.sources import Source

MOST_BYTES = 12 * 2**20
MOST_LOOKUPS = 300
DEEPEST_IMPORT = 3

_STRING = r""""[^"\n]*+"|'[^'\n]*+'"""
_CSS_REFERENCE = re.compile(
    rf"""/\*.*?(?:\*/|\Z)
    | (?P<import>@import\s*+)?url\(\s*+(?P<url>{_STRING}|[^()\s"']*+)\s*+\)
    | @import\s*+(?P<sheet>{_STRING})
    | {_STRING}""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)


class Assets:
    """Serves one page. Each use of a file counts against the limits, since each makes the page larger."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._bytes_left, self._lookups_left = MOST_BYTES, MOST_LOOKUPS
        self.left_out: set[str] = set()

    def address(self, reference: str, *, base: str) -> str | None:
        """What to put in place of a reference that the file at `base` makes, if anything."""
        reference = reference.strip()
        if reference.lower().startswith(("data:", "#")):
            return reference
        found = self._read(reference, base)
        return _data_address(media_type_of(found[0]), found[1]) if found else None

    def stylesheet(self, reference: str, *, base: str, depth: int = 0) -> str:
        found = self._read(reference.strip(), base) if depth <= DEEPEST_IMPORT else None
        return self.css(decoded(found[1]) or "", base=found[0], depth=depth) if found else ""

    def css(self, text: str, *, base: str, depth: int = 0) -> str:
        def inlined(match: re.Match[str]) -> str:
            reference = (match["url"] or match["sheet"] or "").strip("\"'")
            if not reference or reference.lower().startswith(("data:", "#")):
                return match[0]
            if match["import"] or match["sheet"]:
                sheet = self.stylesheet(reference, base=base, depth=depth + 1)
                return f"@import url({_data_address('text/css;charset=utf-8', sheet.encode())})"
            return f"url({self.address(reference, base=base) or 'data:,'})"

        return _CSS_REFERENCE.sub(inlined, text)

    def _read(self, reference: str, base: str) -> tuple[str, bytes] | None:
        for path in paths_meant_by(reference, base=base):
            self._lookups_left -= 1
            with suppress(NotFound):
                if self._lookups_left < 0 or (size := self._source.size(path)) > self._bytes_left:
                    break
                self._bytes_left -= size
                with self._source.open(path) as file:
                    return path, file.read(size)
        if reference:
            self.left_out.add(reference)
        return None


def _data_address(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(data).decode()}"
