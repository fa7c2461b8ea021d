"""Reads single values as people and other programs write them."""

import math
import re
from contextlib import suppress
from typing import Any

from missions.store.codec import JsonObject, Verbatim

_FLAGS = {"true": True, "yes": True, "false": False, "no": False}


def folded(value: Any) -> str:
    return as_text(value).strip().casefold()


def key_for(raw: JsonObject, name: str) -> str:
    """The key that stands for `name` in this object, whatever its case. `name` itself if none does."""
    if name in raw:
        return name
    return next((key for key in raw if key.strip().lower() == name), name)


def value_of(raw: JsonObject, name: str) -> Any:
    return raw.get(key_for(raw, name))


def as_text(value: Any) -> str:
    if isinstance(value, str):
        # Half a surrogate pair cannot be sent to a page or a database.
        return value if value.isascii() else value.encode(errors="replace").decode()
    return str(value) if isinstance(value, int | float | Verbatim) and not isinstance(value, bool) else ""


def text_of(raw: JsonObject, name: str) -> str:
    return as_text(value_of(raw, name)).replace("\r\n", "\n").strip()


def number_of(raw: JsonObject, name: str) -> int | None:
    match = re.fullmatch(r"([+-]?[0-9]{1,15})(?:\.0*)?", text_of(raw, name))
    return int(match[1]) if match else None


def amount_of(raw: JsonObject, name: str) -> float | None:
    """A number that need not be whole, and is not below zero."""
    with suppress(ValueError):
        if math.isfinite(amount := float(text_of(raw, name))) and amount >= 0:
            return int(amount) if amount.is_integer() else amount
    return None


def flag_of(raw: JsonObject, name: str) -> bool | None:
    value = value_of(raw, name)
    return value if isinstance(value, bool) else _FLAGS.get(folded(value))


def lines_of(raw: JsonObject, name: str) -> tuple[str, ...]:
    listed = value_of(raw, name)
    return tuple(filter(None, map(as_text, listed))) if isinstance(listed, list) else ()
