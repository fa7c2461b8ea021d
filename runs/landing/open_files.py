"""A program that has a file open for writing would go on writing to the old one, or would corrupt the new one."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import psutil

from core.errors import Busy
from core.names import some_of
from core.redaction import show_controls
from runs.copies.databases import SIDE_ENDINGS
from runs.copies.rewrite import NOTHING_CHANGED


def require_closed(folder: Path, paths: Iterable[str]) -> None:
    """It sees only the programs of this user. It blocks."""
    wanted = set(paths)
    # A program may have a database open without its side files.
    wanted |= {path.rpartition("-")[0] for path in wanted if path.endswith(SIDE_ENDINGS)}
    existing = {os.path.normpath(folder / path): path for path in wanted if (folder / path).is_file()}
    if not existing:
        return
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            # Only Linux says whether a file is open just for reading.
            writable = (file.path for file in process.open_files() if getattr(file, "mode", "w") != "r")
            files = sorted({existing[path] for path in writable if path in existing})
            if files:
                program = f"{show_controls(process.name())} (process {process.pid})"
                problem = f"{program} has {some_of(files)} open for writing; close it there, then try again."
                raise Busy(f"{NOTHING_CHANGED} {problem}", files=list(map(show_controls, files)))
