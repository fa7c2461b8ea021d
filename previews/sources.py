"""Where previewed files come from."""

import hashlib
from collections.abc import Mapping
from io import BytesIO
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
