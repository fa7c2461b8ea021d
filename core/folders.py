"""The operator's folders: reading a path as it is typed, completing it, proposing a new one and creating it.

`os.path` is used to ask about paths, since it says no to one that is too long or may not be entered, where pathlib
would raise.
"""

# ruff: noqa: PTH110, PTH111, PTH112

import errno
import os
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from itertools import count, islice
from os.path import exists, expanduser, isdir, lexists
from pathlib import Path

from core.errors import InvalidPayload, WriteFailed

MOST_COMPLETIONS = 20
MOST_ENTRIES_READ = 20_000
MOST_LEVELS = 100
LONGEST_NAME_BYTES = 255
LONGEST_PROPOSED_NAME = 48
_QUOTES = "'\"\u2018\u2019\u201c\u201d"
_IN_THE_WAY = "A file is in the way of that folder. Choose another name."
_NOT_ALLOWED = "You are not allowed to create a folder there. Choose another place, such as your home folder."
_CREATION_PROBLEMS = {
    errno.EEXIST: _IN_THE_WAY,
    errno.ENOTDIR: _IN_THE_WAY,
    errno.EACCES: _NOT_ALLOWED,
    errno.EPERM: _NOT_ALLOWED,
    errno.EROFS: _NOT_ALLOWED,
}


class Found(StrEnum):
    """What is at a path."""

    FOLDER = "folder"
    MISSING = "missing"
    FILE = "file"
    # The path does not start at the root or at a home folder.
    PARTIAL = "partial"


@dataclass(frozen=True)
class Lookup:
    found: Found
    completions: list[str]
    has_more: bool


def path_from(typed: str) -> Path:
    """A path as people paste it: perhaps in quotes, perhaps from `~`."""
    return Path(expanduser(_unquoted(typed)))


def path_as_typed(path: Path) -> str:
    """The short way to write a path, which starts with `~` if it is in the home folder."""
    return str("~" / path.relative_to(Path.home()) if path.is_relative_to(Path.home()) else path)


def folder_lookup(typed: str) -> Lookup:
    """What is at this path, and the folders that it may be the start of. Each of those ends with a slash."""
    path, text = path_from(typed), _unquoted(typed)
    if not path.is_absolute():
        text = f"~/{text}"
    head, _, start = (text if "/" in text else f"{text}/").rpartition("/")
    parent = _as_spelt_on_disk(head)
    names = [name for name in _folders_in(parent, start) if start.startswith(".") or not name.startswith(".")]
    completions = [f"{parent}{name}/" for name in names[:MOST_COMPLETIONS]]
    return Lookup(_found_at(path), completions, has_more=len(names) > MOST_COMPLETIONS)


def folder_create(*, path: Path, field: str = "path") -> Path:
    """Create it with its parents, and give it resolved. One that is there already is fine. A refusal names `field`."""
    if problem := _why_not_a_name(path):
        raise InvalidPayload.for_fields({field: problem})
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        failed = f"The folder could not be created ({error.strerror})"
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise WriteFailed(f"{failed}; free some space, then try again.") from None
        problem = _CREATION_PROBLEMS.get(error.errno or 0, f"{failed}. Choose another place.")
        raise InvalidPayload.for_fields({field: problem}) from None
    return path.resolve()


def folder_proposed_for(title: str) -> Path:
    """A folder that is not there yet, such as `~/Missions/pottery-workshop`. It creates nothing."""
    # Django's slugify drops combining marks, and with them the vowels of scripts such as Devanagari and Thai.
    text = unicodedata.normalize("NFKC", title).lower().replace("'", "").replace("\u2019", "").replace("\ufe0f", "")
    words = "".join(letter if unicodedata.category(letter)[0] in "LMN" else " " for letter in text).split()
    name = "-".join(words) or "mission"
    if len(name) > LONGEST_PROPOSED_NAME:
        name = name[: LONGEST_PROPOSED_NAME + 1].rsplit("-", 1)[0][:LONGEST_PROPOSED_NAME]
    candidates = (Path.home() / "Missions" / (name if number == 1 else f"{name}-{number}") for number in count(1))
    return next(path for path in candidates if not lexists(path))


def is_typeable(text: str) -> bool:
    """Whether it can stand in a field: it has no control character, and no byte that is not text."""
    return not any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text)


def folded(name: str) -> str:
    # macOS may store an accent apart from its letter, while a keyboard types the two as one.
    return unicodedata.normalize("NFC", name).casefold()


def _unquoted(typed: str) -> str:
    return typed.strip().strip(_QUOTES)


def _found_at(path: Path) -> Found:
    if not path.is_absolute():
        return Found.PARTIAL
    nearest = next(one for one in (path, *path.parents) if exists(one))
    if not isdir(nearest):
        return Found.FILE
    return Found.FOLDER if nearest == path else Found.MISSING


def _why_not_a_name(path: Path) -> str | None:
    if not path.is_absolute():
        return "Give a full path, which starts with / or ~."
    if not is_typeable(str(path)):
        return "Take the line breaks and other invisible characters out of the path."
    # The system would say this too, but only after the folders above had been created.
    if len(path.parts) > MOST_LEVELS or any(len(os.fsencode(part)) > LONGEST_NAME_BYTES for part in path.parts):
        return "That is too long for a folder. Shorten it."
    return None


def _as_spelt_on_disk(typed: str) -> str:
    """The same folder with a slash at its end, and with the letter case of each name put right."""
    root, *names = typed.split("/", MOST_LEVELS)
    spelt = f"{root}/"
    for name in filter(None, names):
        is_right = isdir(path_from(f"{spelt}{name}/"))
        alike = [] if is_right else [one for one in _folders_in(spelt, name) if folded(one) == folded(name)]
        spelt += f"{alike[0] if alike else name}/"
    return spelt


def _folders_in(parent: str, start: str) -> list[str]:
    names, wanted = [], folded(start)
    with suppress(OSError), os.scandir(path_from(parent)) as entries:
        names = [
            entry.name
            for entry in islice(entries, MOST_ENTRIES_READ)
            if folded(entry.name).startswith(wanted) and not _why_not_a_name(Path("/", entry.name)) and isdir(entry)
        ]
    return sorted(names, key=lambda name: (folded(name), name))
