"""The documents folder, in which Hermes's users keep what it makes."""

import os
import stat
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO

from django.conf import settings

from core.errors import NotFound
from previews.sources import NO_SUCH_FILE, Source, version_by_status
from runs.documents.beneath import parent_of
from runs.documents.document import Document

KEY = "documents"
MOST_ENTRIES = 10_000
_NEVER_DOCUMENTS = {"node_modules", "__pycache__"}


@dataclass
class Listing:
    files: list[Document] = field(default_factory=list)
    # The folders that could not be read, each with the reason.
    unreadable: dict[str, str] = field(default_factory=dict)
    is_cut: bool = False


class DocumentsFolder(Source):
    """Hidden files, such as `.env` and the trash, are no part of it, and nor is our state folder."""

    def __init__(self, root: Path, key: str = KEY) -> None:
        self.root, self.key = root, key

    def listing(self) -> Listing:
        """Level by level, so that one huge subfolder cannot push out the files above it."""
        listing, folders, seen = Listing(), deque([""]), 0
        while folders:
            folder = folders.popleft()
            try:
                for name, status in _entries(self.root / folder):
                    if (seen := seen + 1) > MOST_ENTRIES:
                        listing.is_cut = True
                        return listing
                    if stat.S_ISDIR(status.st_mode) and not _is_state_folder(self.root / folder / name):
                        folders.append(f"{folder}{name}/")
                    elif stat.S_ISREG(status.st_mode):
                        at = datetime.fromtimestamp(status.st_mtime, UTC)
                        listing.files.append(
                            Document(self, folder + name, version_by_status(status), at, size=status.st_size)
                        )
            except FileNotFoundError:
                continue
            except OSError as error:
                listing.unreadable[folder] = str(error.strerror)
        return listing

    def size(self, path: str) -> int:
        with self._found(path) as (_, _, status):
            return status.st_size

    def version(self, path: str) -> str:
        with self._found(path) as (_, _, status):
            return version_by_status(status)

    def open(self, path: str) -> BinaryIO:
        with self._found(path) as (folder, name, _):
            # The flags hold even if the file has just been swapped for a link or a pipe.
            return os.fdopen(os.open(name, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK, dir_fd=folder), "rb")

    @contextmanager
    def _found(self, path: str) -> Iterator[tuple[int, str, os.stat_result]]:
        if is_left_out(path):
            raise NotFound(NO_SUCH_FILE)
        try:
            with parent_of(self.root, path) as (folder, name):
                status = os.stat(name, dir_fd=folder, follow_symlinks=False)
                if not stat.S_ISREG(status.st_mode) or any(map(_is_state_folder, (self.root / path).parents)):
                    raise NotFound(NO_SUCH_FILE)
                yield folder, name, status
        except PermissionError:
            raise NotFound("That file may not be read; check its permissions.") from None
        except OSError:
            raise NotFound(NO_SUCH_FILE) from None


def _entries(folder: Path) -> Iterator[tuple[str, os.stat_result]]:
    with os.scandir(folder) as entries:
        for entry in entries:
            with suppress(FileNotFoundError):
                if not is_left_out(entry.name):
                    yield entry.name, entry.stat(follow_symlinks=False)


def _is_state_folder(folder: Path) -> bool:
    """It holds the operator's token. Names cannot be compared, since a disk may ignore their letter case."""
    return folder.samefile(settings.STATE_DIR)


def is_left_out(path: str) -> bool:
    return any(name.startswith(".") or name in _NEVER_DOCUMENTS for name in path.split("/"))
