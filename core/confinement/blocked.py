"""Reads from a command's output where confinement stopped it. The system itself does not tell us."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from core.confinement.rules import Access, Confinement, real

MOST_LINES = 50
LONGEST_LINE = 2000
NOT_FOLDERS = (Path("/proc"), Path("/sys"), Path("/dev"))

_REFUSAL = re.compile(
    r"(?i:read-only file system|permission denied|operation not permitted|write denied)|\b(?:EROFS|EACCES|EPERM)\b"
)
# A full path in any kind of quotes, or a bare one, which ends at a colon.
_QUOTED_PATH = re.compile(r"['\"`\u2018](/[^'\"`\u2019\0]+)['\"`\u2019]")
_PATH_BEFORE_CAUSE = re.compile(r"(?:^|\s)(/(?:[^:\0]|:(?! ))+): (?=[^:]+$)")
_BARE_PATH = re.compile(r"(?:^|\s)(/[^\s:,\0]+)")


def blocked_folders(output: str, confinement: Confinement) -> list[Path]:
    """The folders that were refused to the command, and would not be to the operator. It reads the disk."""
    refusals = [line[:LONGEST_LINE] for line in output.splitlines() if _REFUSAL.search(line)]
    paths = (real(path) for line in refusals[:MOST_LINES] for path in _paths_in(line))
    blocked = (path for path in paths if _is_our_doing(path, confinement))
    return list(dict.fromkeys(_folder_of(path) for path in blocked))


def _paths_in(line: str) -> Iterator[Path]:
    """Where a line names several, the last is what was refused: the first may be the program, or a source."""
    for pattern in (_QUOTED_PATH, _PATH_BEFORE_CAUSE, _BARE_PATH):
        if found := pattern.findall(line):
            yield Path(found[-1])
            return


def _is_our_doing(path: Path, confinement: Confinement) -> bool:
    if confinement.access_to(path) is Access.WRITE or any(map(path.is_relative_to, NOT_FOLDERS)):
        return False
    nearest = next(one for one in (path, *path.parents) if os.path.exists(one))
    return os.access(nearest, os.W_OK)


def _folder_of(path: Path) -> Path:
    """A tool that finds its folder missing makes it first, so that is the folder which it needs."""
    missing = [one for one in (path, *path.parents) if not os.path.exists(one)]
    if len(missing) > 1:
        return missing[-1]
    is_folder = not path.suffix if missing else path.is_dir()
    return path if is_folder else path.parent
