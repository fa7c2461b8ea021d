"""Says how a turn's HTML has changed, so that a socket sends only what is new.

A frame is a JSON list, whose items make the new HTML when they are joined. A text stands for itself, and
`[start, end]` for that stretch of the HTML before.
"""

import json
import re
from os.path import commonprefix

# The HTML is compared in parts, each of which runs from one element with an id to the next.
_PART_START = re.compile(r'(?=<\w+ id="([^"]*)")')
# JavaScript would count each of these as two characters.
_BEYOND_16_BITS = re.compile("[\U00010000-\U0010ffff]")

Piece = str | list[int]


class Frames:
    def __init__(self) -> None:
        # By id: where the part began in the last HTML, and its text.
        self._parts: dict[str, tuple[int, str]] = {}

    def next(self, html: str) -> str:
        opening, *rest = _PART_START.split(_BEYOND_16_BITS.sub(lambda found: f"&#{ord(found[0])};", html))
        before, self._parts, position = self._parts, {}, 0
        pieces: list[Piece] = []
        for part_id, text in [("", opening), *zip(rest[::2], rest[1::2], strict=True)]:
            for piece in _pieces(text, *before.get(part_id, (0, ""))):
                _append(pieces, piece)
            self._parts[part_id] = (position, text)
            position += len(text)
        return json.dumps(pieces, separators=(",", ":"))


def _pieces(text: str, old_start: int, old: str) -> list[Piece]:
    """The part as the start that it kept, what is new, and the end that it kept."""
    old_end = old_start + len(old)
    if text == old:
        return [[old_start, old_end]]
    head = len(commonprefix([old, text]))  # noqa: RUF071
    tail = len(commonprefix([old[head:][::-1], text[head:][::-1]]))  # noqa: RUF071
    return [[old_start, old_start + head], text[head : len(text) - tail], [old_end - tail, old_end]]


def _append(pieces: list[Piece], piece: Piece) -> None:
    """Leaves out what is empty, and joins stretches that follow one another."""
    if isinstance(piece, str):
        pieces += [piece] if piece else []
    elif pieces and isinstance(last := pieces[-1], list) and last[1] == piece[0]:
        last[1] = piece[1]
    elif piece[0] < piece[1]:
        pieces.append(piece)
