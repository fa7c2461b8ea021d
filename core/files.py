"""Replacing a file so that a crash leaves the old content or the new, whole."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkstemp


@contextmanager
def staged(path: Path, data: bytes, *, sync: bool = True) -> Iterator[Path]:
    """Yield a private (0600) file beside `path` that holds `data`. It is removed unless it was renamed."""
    descriptor, name = mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=".staged")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            if sync:
                os.fsync(descriptor)
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)


def remove_leftovers(path: Path) -> None:
    """Remove what a killed process staged for `path`. Call it only while no one else is writing."""
    for leftover in path.parent.glob(f".{path.name}.*.staged"):
        leftover.unlink(missing_ok=True)


def sync_to_disk(path: Path) -> None:
    """For a file, or for the names in a folder."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def write_private(path: Path, data: bytes, *, sync: bool = True) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with staged(path, data, sync=sync) as temporary:
        temporary.replace(path)
