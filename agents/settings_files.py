"""Reads the YAML that people write by hand for an agent."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

LONGEST_FILE = 2**20


def texts_in(value: object) -> list[str]:
    """A setting that may be one text or a list of them."""
    return [str(one).strip() for one in (value if isinstance(value, list) else [value]) if one]


def mapping(text: str) -> dict[str, Any]:
    # A bad tag or number comes out of the parser as any kind of error.
    with suppress(Exception):
        if isinstance(value := yaml.safe_load(text), dict):
            return value
    return {}


def read(path: Path) -> str:
    with path.open(encoding="utf-8-sig") as file:
        return file.read(LONGEST_FILE)


def times_of_change(*paths: Path) -> list[int | None]:
    """`None` for a file that is not there."""
    return [_time_of_change(path) for path in paths]


def _time_of_change(path: Path) -> int | None:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return None
