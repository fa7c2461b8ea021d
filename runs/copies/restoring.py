"""Makes a duplicate like its original again, ignored files and history included. It follows no link, and blocks."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from runs.copies.cloning import duplicate
from runs.copies.copy import delete_tree


def restore(twin: Path, *, original: Path, untouched_before: int) -> None:
    """A file counts as changed by its `st_ctime_ns`, which no command can set back."""
    ours = _status_of(twin)
    theirs = _status_of(original)
    if ours and theirs and stat.S_ISDIR(ours.st_mode) and stat.S_ISDIR(theirs.st_mode):
        twin.chmod(stat.S_IMODE(theirs.st_mode) | stat.S_IRWXU)
        for name in {*_names_in(twin), *_names_in(original)}:
            restore(twin / name, original=original / name, untouched_before=untouched_before)
    elif not (ours and theirs and ours.st_ctime_ns < untouched_before):
        remove(twin)
        if theirs:
            duplicate(original, twin)


def remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        delete_tree(path)
    else:
        path.unlink(missing_ok=True)


def _status_of(path: Path) -> os.stat_result | None:
    with suppress(OSError):
        return path.lstat()
    return None


def _names_in(folder: Path) -> list[str]:
    with suppress(OSError):
        return [entry.name for entry in folder.iterdir()]
    return []
