"""Keeps an eye on the files that a snapshot ignores, without reading them."""

import hashlib
import os
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from itertools import islice
from pathlib import Path

ALWAYS_IGNORED = ("__pycache__", "node_modules", ".DS_Store")
# Microsoft Office, LibreOffice and vim keep these beside a file while it is open.
LOCK_FILES = ("~$*", "~WR[DL]*.tmp", ".~lock.*#", ".*.sw[op]")
# Tools make these of their own accord, so nobody would miss them.
_TOOLS_OWN = (*ALWAYS_IGNORED, "_cache", ".cache", ".git")
MOST_STAMPED_IN_A_FOLDER = 1000


def stamps_of(root: Path, ignored: Iterable[str], *, but: Container[str]) -> dict[str, str]:
    """For each ignored file or folder that matters, a digest of the names, sizes and times in it, or "" for none."""
    stamps = {}
    for path in ignored:
        if not is_a_tools_own(path):
            files = islice(files_at(root / path), MOST_STAMPED_IN_A_FOLDER)
            seen = [(str(file), _size_and_time(file)) for file in files if str(file.relative_to(root)) not in but]
            stamps[path] = hashlib.sha256(ascii(seen).encode()).hexdigest()[:8] if seen else ""
    return stamps


def is_a_tools_own(path: str) -> bool:
    names = path.split("/")
    return any(name.endswith(_TOOLS_OWN) for name in names) or any(fnmatchcase(names[-1], one) for one in LOCK_FILES)


def files_at(path: Path) -> Iterator[Path]:
    """This file, or the files in this folder, but for what tools keep there. It follows no link."""
    if os.path.islink(path) or not os.path.isdir(path):  # noqa: PTH112, PTH114
        yield path
        return
    for parent, folders, names in os.walk(path):
        if is_virtual_environment(names):
            folders[:] = names[:] = []
        folders[:] = sorted(name for name in folders if not name.endswith(_TOOLS_OWN))
        yield from (Path(parent, name) for name in sorted(names) if name not in ALWAYS_IGNORED)


def is_virtual_environment(names: Iterable[str]) -> bool:
    """Its installs point at the real folder, so in a copy the checks would test the wrong code."""
    return "pyvenv.cfg" in names


def _size_and_time(file: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        status = file.lstat()
        return status.st_size, status.st_mtime_ns
    return None
