"""Files that come with a wish. They wait in the state folder until the plan is committed. These functions block."""

import filecmp
import os
import shutil
import time
from collections.abc import Container, Iterable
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
    names = (file.name if number == 1 else f"{file.stem} ({number}){file.suffix}" for number in count(1))
    target = next(path for name in names if not os.path.lexists(path := folder / name) or _is_same(file, path))
    if not target.exists():
        with staged(target, file.read_bytes()) as whole:
            whole.chmod(0o644)
            whole.rename(target)
    return target.name


def _is_same(file: Path, other: Path) -> bool:
    return other.is_file() and filecmp.cmp(file, other, shallow=False)


def _home() -> Path:
    return settings.STATE_DIR / "attachments"
