"""The start of a file, as text."""

from dataclasses import dataclass

from runs.previews.sources import Source

# Windows programs still save in its western code page. Among more candidates, a short file is often guessed wrongly.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


@dataclass(frozen=True)
class Excerpt:
    text: str
    is_cut: bool


def excerpt_of(source: Source, path: str, limit: int) -> Excerpt | None:
    """At most `limit` bytes of the file, or `None` if they are not text."""
    with source.open(path) as file:
        data = file.read(limit + 1)
    is_cut = len(data) > limit
    text = decoded(data[: _between_characters(data, limit)] if is_cut else data)
    return None if text is None else Excerpt(text, is_cut)


def decoded(data: bytes) -> str | None:
    # It is imported on first use, so that a server that shows no file does not carry it.
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1, preemptive_behaviour=False).best()
    return None if match is None or "\0" in str(match) else str(match)


def _between_characters(data: bytes, limit: int) -> int:
    """The last place to cut that is on a unit of UTF-16 or UTF-32, and not before a continuation byte of UTF-8."""
    return next((end for end in range(limit - limit % 4, 0, -4) if data[end] & 0xC0 != 0x80), limit)
