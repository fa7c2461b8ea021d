"""The paths that an agent's goal must leave in its folder."""

import posixpath
import re
from collections.abc import Iterable

from core.redaction import show_controls

_ELSEWHERE = re.compile(r"[/~]|[A-Za-z]:/|\$\{?HOME\b")


def inner_path(typed: str) -> str | None:
    """The plain form of a path inside the folder, or `None` if it is not one. Windows's backslashes will do too."""
    path = posixpath.normpath(typed.strip().replace("\\", "/"))
    names = path.lower().split("/")
    is_readable = show_controls(path) == path and "\n" not in path
    return None if _ELSEWHERE.match(path) or names[0] in (".", "..") or ".git" in names or not is_readable else path


def inner_paths(typed: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(inner_path, typed))))
