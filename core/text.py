"""Text of a bounded size: the start of a file, and a part of a prompt."""

import hashlib
import json
import re
from dataclasses import dataclass
from typing import BinaryIO

# A byte order mark decides, or else the first of these that fits. Guessing from statistics garbles short UTF-8 files.
_ENCODINGS = ["utf-8", "windows-1252", "latin-1"]
# A continuation byte of UTF-8, or the second half of a pair in UTF-16, in either byte order.
_REST_OF_CHARACTER = re.compile(rb"[\x80-\xbf]|.?[\xdc-\xdf]", re.DOTALL)


@dataclass(frozen=True)
class Excerpt:
    text: str
    is_cut: bool
    # How it was read, if it is not UTF-8 and has no byte order mark to say what it is.
    guessed_encoding: str = ""


def excerpt_of(file: BinaryIO, limit: int) -> Excerpt | None:
    """At most `limit` bytes of the file, or `None` if they are not text. It closes the file."""
    with file:
        data = file.read(limit + 2)
    is_cut = len(data) > limit
    text, encoding = _decoded(data[: _between_characters(data, limit)] if is_cut else data)
    return None if text is None else Excerpt(text, is_cut, "" if encoding.startswith("utf") else encoding)


def decoded(data: bytes) -> str | None:
    return _decoded(data)[0]


def encoded_like(text: str, original: bytes) -> bytes:
    """With its encoding, byte order mark and line ends, which a browser's text box does not keep.

    It raises `ValueError`, with the cause as a sentence.
    """
    old_text, encoding = _decoded(original)
    if old_text is None:
        raise ValueError("This file is not text.")
    if "\r" not in text and old_text.count("\r\n") > old_text.count("\n") / 2:
        text = text.replace("\n", "\r\n")
    mark = "\ufeff" if encoding.startswith("utf") and original.startswith("\ufeff".encode(encoding)) else ""
    try:
        return (mark + text.removeprefix(mark)).encode(encoding)
    except UnicodeEncodeError as error:
        raise ValueError(f'This file is not UTF-8, and cannot hold "{error.object[error.start]}".') from None


def _decoded(data: bytes) -> tuple[str | None, str]:
    if not data:
        return "", _ENCODINGS[0]
    # It is imported on first use, so that a server that shows no file does not carry it.
    from bs4.dammit import UnicodeDammit

    read = UnicodeDammit(data, user_encodings=_ENCODINGS)
    text = read.unicode_markup or ""
    return None if "\0" in text else text, read.original_encoding or ""


def _between_characters(data: bytes, limit: int) -> int:
    """The last place to cut that is inside no character, whether the text is UTF-8, UTF-16 or UTF-32."""
    return next((end for end in range(limit - limit % 4, 0, -4) if not _REST_OF_CHARACTER.match(data, end)), limit)


def quoted(label: str, text: str) -> str:
    """For a prompt, where no line of `text` must pass for one of ours."""
    return "\n> ".join([f"{label}:", *text.strip().splitlines()])


def units_in(text: str) -> int:
    """Claude Code measures a text in UTF-16 units, which are two bytes each."""
    return len(text.encode("utf-16-le")) // 2


def cut_to(text: str, units: int, ending: str) -> str:
    if units_in(text) <= units:
        return text
    return text.encode("utf-16-le")[: 2 * (units - units_in(ending))].decode("utf-16-le", "ignore") + ending


def digest_of(value: object) -> str:
    """A short text that differs whenever the value, as JSON, does."""
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


def dollars(cost: float | None) -> str:
    if cost is None:
        return "cost unknown"
    return f"${cost:.4f}" if 0 < cost < 0.01 else f"${cost:,.2f}"
