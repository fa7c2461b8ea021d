"""Reaches what lies beneath a folder one step at a time, so that no symlink on the way is ever followed."""

import errno
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

_FOLDER = os.O_RDONLY | os.O_DIRECTORY
# What the system says when a step of a path is missing, is a link or a file, or cannot be a name.
NOT_THERE = {errno.ENOENT, errno.ENOTDIR, errno.ELOOP, errno.ENAMETOOLONG, errno.EILSEQ}


@contextmanager
def parent_of(root: Path, path: str, *, make: bool = False) -> Iterator[tuple[int, str]]:
    """A descriptor of the folder that holds `path`, and the last name in it. `root` itself may be a link."""
    *folders, name = steps = path.split("/")
    if "\0" in path or {"", ".", ".."} & set(steps):
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))
    with ExitStack() as opened:
        opened.callback(os.close, folder := os.open(root, _FOLDER))
        for step in folders:
            if make:
                with suppress(FileExistsError):
                    os.mkdir(step, dir_fd=folder)
            opened.callback(os.close, folder := os.open(step, _FOLDER | os.O_NOFOLLOW, dir_fd=folder))
        yield folder, name
