"""Uploaded files. They wait in the state folder until they go into the operator's. These functions block."""

import filecmp
import os
import re
import shutil
import time
from collections.abc import Callable, Collection, Container, Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path
from uuid import UUID, uuid4

from django.conf import settings

from core.errors import InvalidPayload, WriteFailed
from core.files import staged, write_private
from core.redaction import show_controls

LONGEST_NAME_BYTES = 200
# A file is uploaded before its wish is sent, so for this long it is kept though nothing refers to it.
GRACE_SECONDS = 24 * 3600
_MENTION = "Files that I attached, which are in the folder: "


def mentions_in(text: str) -> str:
    """The lines of a mission's facts or notes that name attached files."""
    return "\n".join(line for line in text.splitlines() if _MENTION in line)


def attachment_store(*, name: str, data: bytes) -> UUID:
    is_plain = show_controls(name) == name and not set(name) & set("/\\\n\t") and not name.startswith(".")
    if not is_plain or len(name.encode()) > LONGEST_NAME_BYTES:
        problem = f"Rename the file: no dot at the start, no slash, and at most {LONGEST_NAME_BYTES} bytes."
        raise InvalidPayload.for_fields({"name": problem})
    attachment_id = uuid4()
    try:
        write_private(_home() / str(attachment_id) / name, data)
    except OSError as error:
        raise WriteFailed(f"The file could not be stored ({error.strerror}); check the disk.") from None
    return attachment_id


def attached_files(ids: Iterable[str]) -> list[Path]:
    """Those that are still there."""
    return [file for one in ids for file in (_home() / one).glob("[!.]*")]


def attachments_require(ids: Collection[str]) -> list[Path]:
    files = attached_files(ids)
    if len(files) < len(ids):
        raise InvalidPayload.for_fields({"attachments": "An attached file is no longer here; attach it again."})
    return files


def as_named_in(folder: Path | None, files: Iterable[Path]) -> dict[str, Path]:
    """The files by the names that they would get in this folder. `None` stands for a new one."""
    named: dict[str, Path] = {}

    def holder_of(name: str) -> Path | None:
        return (folder and _whatever_is_at(folder / name)) or named.get(name)

    for file in files:
        named[_free_name(file, holder_of)] = file
    return named


def with_mention_of_files(text: str, names: Collection[str]) -> str:
    return f"{text}\n\n{_MENTION}{', '.join(names)}".strip() if names else text


def without_mention_of_files(text: str) -> str:
    return re.sub(rf"\n*^{re.escape(_MENTION)}.*", "", text, flags=re.MULTILINE).strip()


def attachments_place(ids: Iterable[str], *, folder: Path) -> list[str]:
    """Copy them into the folder, and give their names there. It never replaces a file, and can be repeated."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        return [_place(file, folder) for file in attached_files(ids)]
    except OSError as error:
        raise WriteFailed(f"The attached files could not be put in {folder} ({error.strerror}); mend that.") from None


def attachments_sweep(*, wanted: Container[str]) -> None:
    for folder in _home().glob("*"):
        if folder.name not in wanted and folder.stat().st_mtime < time.time() - GRACE_SECONDS:
            shutil.rmtree(folder, ignore_errors=True)


def _place(file: Path, folder: Path) -> str:
    target = folder / _free_name(file, lambda name: _whatever_is_at(folder / name))
    if not target.exists():
        with staged(target, file.read_bytes()) as whole:
            whole.chmod(0o644)
            whole.rename(target)
    return target.name


def _free_name(file: Path, holder_of: Callable[[str], Path | None]) -> str:
    """The first that nothing has, or that the same bytes have."""
    names = (file.name if number == 1 else f"{file.stem} ({number}){file.suffix}" for number in count(1))
    return next(name for name in names if not (holder := holder_of(name)) or _is_same(file, holder))


def _whatever_is_at(path: Path) -> Path | None:
    return path if os.path.lexists(path) else None


def _is_same(file: Path, other: Path) -> bool:
    with suppress(OSError):
        return other.is_file() and filecmp.cmp(file, other, shallow=False)
    return False


def _home() -> Path:
    return settings.STATE_DIR / "attachments"
