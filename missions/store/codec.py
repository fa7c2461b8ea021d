"""Bytes to JSON values and back, keeping the two things that `json` alone would lose.

A number that no float or int holds exactly keeps its spelling, and a key that is repeated in an
object keeps its earlier values. Both travel under a random marker that `encode` takes off again.
"""

import json
import re
import secrets
from dataclasses import dataclass
from typing import Any

from missions.errors import StoreUnreadable

JsonObject = dict[str, Any]

_MARKER = secrets.token_hex(16)
_MARKED = re.compile(rf'"{_MARKER}=([^"]*)"|{_MARKER}\d+:')
_LONGEST_INT = 100


@dataclass(frozen=True)
class Verbatim:
    spelling: str

    def __str__(self) -> str:
        return self.spelling


def is_shadowed(key: str) -> bool:
    """Is this an earlier use of a repeated key? Every reader of JSON takes the last."""
    return key.startswith(_MARKER)


def original_key(key: str) -> str:
    return _MARKED.sub("", key)


def decode(data: bytes) -> JsonObject | None:
    """The top-level object, or `None` for a blank file."""
    try:
        text = data.decode(json.detect_encoding(data))
        if not text.strip():
            return None
        root = json.loads(text, object_pairs_hook=_object, parse_float=_float, parse_int=_int)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise StoreUnreadable(f"is not saved as UTF-8 (see line {line})") from None
    except json.JSONDecodeError as error:
        problem = error.msg.removesuffix(" at").removesuffix(" starting").lower()
        raise StoreUnreadable(f"is not valid JSON at line {error.lineno}, column {error.colno} ({problem})") from None
    except RecursionError:
        raise StoreUnreadable("is nested too deeply") from None
    if not isinstance(root, dict):
        raise StoreUnreadable("is not a mission store (it holds no JSON object)")
    return root


def encode(root: JsonObject, *, compact: bool = False) -> bytes:
    layout: dict[str, Any] = {"separators": (",", ":")} if compact else {"indent": 2}
    try:
        text = json.dumps(root, **layout, ensure_ascii=False, default=lambda number: f"{_MARKER}={number}")
    except RecursionError:
        raise StoreUnreadable("is nested too deeply") from None
    if _MARKER in text:
        text = _MARKED.sub(lambda match: match[1] or "", text)
    # Half a surrogate pair has no UTF-8 form; this writes it as the JSON escape that it came from.
    return f"{text}\n".encode(errors="backslashreplace")


def _object(pairs: list[tuple[str, Any]]) -> JsonObject:
    result = dict(pairs)
    if len(result) == len(pairs):
        return result
    last = {key: index for index, (key, _) in enumerate(pairs)}
    return {
        key if last[key] == index else f"{_MARKER}{index}:{key}": value for index, (key, value) in enumerate(pairs)
    }


def _float(spelling: str) -> float | Verbatim:
    number = float(spelling)
    return number if repr(number) == spelling else Verbatim(spelling)


def _int(spelling: str) -> int | Verbatim:
    return int(spelling) if len(spelling) <= _LONGEST_INT else Verbatim(spelling)
