"""Where previewed files come from."""

import hashlib
import os
import stat
from collections.abc import Mapping
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import BinaryIO, Protocol

from core.errors import NotFound

NO_SUCH_FILE = "There is no file at that path; check its spelling and its folder."


class Source(Protocol):
    """A set of files. Paths are relative POSIX strings as `os.fsdecode` gives them, so they may hold surrogates.

    Each method raises `NotFound` for anything but a regular file of this source, and none follows a symlink.
    """

    # This names the source in URLs, and the app that owns the source finds it again.
    key: str

    def size(self, path: str) -> int: ...

    def open(self, path: str) -> BinaryIO:
        """A seekable file, which the caller closes."""

    def version(self, path: str) -> str:
        """A short text that changes when the content does."""

    def has(self, path: str) -> bool:
        try:
            self.size(path)
        except NotFound:
            return False
        return True


class MemorySource(Source):
    """For samples, which are on no disk."""

    def __init__(self, key: str, files: Mapping[str, bytes]) -> None:
        self.key, self.files = key, files

    def size(self, path: str) -> int:
        return len(self._content(path))

    def open(self, path: str) -> BinaryIO:
        return BytesIO(self._content(path))

    def version(self, path: str) -> str:
        return hashlib.sha256(self._content(path)).hexdigest()[:16]

    def _content(self, path: str) -> bytes:
        if path not in self.files:
            raise NotFound(NO_SUCH_FILE)
        return self.files[path]


class FolderSource(Source):
    """For files that the caller has already found fit to be read."""

    def __init__(self, folder: Path) -> None:
        self.key, self.folder = "", folder

    def size(self, path: str) -> int:
        return self._status(path).st_size

    def open(self, path: str) -> BinaryIO:
        self._status(path)
        return (self.folder / path).open("rb")

    def version(self, path: str) -> str:
        return version_by_status(self._status(path))

    def _status(self, path: str) -> os.stat_result:
        with suppress(OSError):
            if stat.S_ISREG((status := (self.folder / path).lstat()).st_mode):
                return status
        raise NotFound(NO_SUCH_FILE)


def version_by_status(status: os.stat_result) -> str:
    return f"{status.st_ino:x}-{status.st_ctime_ns:x}-{status.st_size:x}"
