"""Some file systems, such as APFS, Btrfs and XFS, can give a file a twin that takes no space until it is changed."""

import subprocess
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

# Below this, starting a program for a file takes longer than writing it.
LEAST_BYTES = 2**20
_CLONE_OR_COPY = ("/bin/cp", "-cpR") if sys.platform == "darwin" else ("cp", "-a", "--reflink=auto")
_CLONE = ("/bin/cp", "-c") if sys.platform == "darwin" else ("cp", "--reflink=always")


def clone_large_files(paths: Iterable[str], *, source: Path, target: Path) -> set[str]:
    """Gives the ones that it has cloned. It stops at the first that it cannot. It blocks."""
    cloned: set[str] = set()
    for path in paths:
        if not _is_large(source / path):
            continue
        (target / path).parent.mkdir(parents=True, exist_ok=True)
        if subprocess.run([*_CLONE, source / path, target / path], capture_output=True, check=False).returncode:
            (target / path).unlink(missing_ok=True)
            break
        cloned.add(path)
    return cloned


def duplicate(folder: Path, target: Path) -> None:
    """Whatever cannot be read is left out. It follows no link, and blocks."""
    target.parent.mkdir(parents=True, exist_ok=True)
    subprocess.run([*_CLONE_OR_COPY, folder, target], capture_output=True, check=False)


def _is_large(file: Path) -> bool:
    with suppress(OSError):
        return file.lstat().st_size >= LEAST_BYTES
    return False
