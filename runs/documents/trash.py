"""What was deleted from the documents folder. The trash lies inside it, so deleting is one rename that copies nothing.

A file is kept as `<trash>/<id>/<the path it had>`, and the id tells when it was deleted. There is no other record.
"""

import os
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count
from pathlib import Path, PurePosixPath
from threading import Lock

from core.errors import NotFound, WriteFailed, WrongState
from runs.documents.beneath import NOT_THERE, parent_of
from runs.documents.folder import DocumentsFolder

TRASH = ".mission-control-trash"
NOT_IN_TRASH = "That is not in the trash; it may have been restored, or the trash emptied."
_ID = re.compile("[0-9]{19}")
_changing = Lock()


@dataclass(frozen=True)
class TrashedFile:
    id: str
    path: str
    size: int

    @property
    def deleted_at(self) -> datetime:
        return datetime.fromtimestamp(int(self.id) // 10**9, UTC)


class Trash:
    def __init__(self, root: Path) -> None:
        self._root, self._path = root, root / TRASH

    def files(self) -> list[TrashedFile]:
        """The last to be deleted comes first."""
        return [found for file_id in sorted(self._ids(), reverse=True) if (found := self._file(file_id))]

    def put(self, path: str) -> TrashedFile:
        with _changing, _explained("moved to the trash"):
            size = DocumentsFolder(self._root).size(path)
            # The clock may have been set back, or be too coarse to tell two deletions apart.
            moment = max([time.time_ns(), *(int(taken) + 1 for taken in self._ids())])
            trashed = TrashedFile(str(moment), path, size)
            with parent_of(self._root, path) as (folder, name), self._kept(trashed, make=True) as (kept_in, _):
                os.rename(name, name, src_dir_fd=folder, dst_dir_fd=kept_in)
            return trashed

    def restore(self, file_id: str) -> str:
        """Gives the file's path, which has a number added if another file has taken the old one."""
        with _changing, _explained("restored"):
            if file_id not in self._ids() or not (trashed := self._file(file_id)):
                raise NotFound(NOT_IN_TRASH)
            with self._kept(trashed) as (kept_in, name), parent_of(self._root, trashed.path, make=True) as (folder, _):
                free_name = _reserve(name, folder)
                try:
                    os.rename(name, free_name, src_dir_fd=kept_in, dst_dir_fd=folder)
                except OSError:
                    os.unlink(free_name, dir_fd=folder)
                    raise
            for emptied in PurePosixPath(file_id, trashed.path).parents[:-1]:
                with suppress(OSError):
                    (self._path / emptied).rmdir()
            return str(PurePosixPath(trashed.path).with_name(free_name))

    def empty(self) -> int:
        """Gives how many files went."""
        with _changing:
            total = len(self.files())
            try:
                for file_id in self._ids():
                    shutil.rmtree(self._path / file_id)
            except OSError as error:
                raise WriteFailed(f"The trash was not wholly emptied ({error.strerror}); fix that first.") from None
            return total

    def _ids(self) -> list[str]:
        with suppress(OSError):
            if not self._path.is_symlink():
                with os.scandir(self._path) as entries:
                    return [e.name for e in entries if _ID.fullmatch(e.name) and e.is_dir(follow_symlinks=False)]
        return []

    def _file(self, file_id: str) -> TrashedFile | None:
        kept = DocumentsFolder(self._path / file_id).listing().files
        return TrashedFile(file_id, kept[0].path, kept[0].size) if kept else None

    def _kept(self, trashed: TrashedFile, *, make: bool = False) -> AbstractContextManager[tuple[int, str]]:
        return parent_of(self._root, f"{TRASH}/{trashed.id}/{trashed.path}", make=make)


def _reserve(name: str, folder: int) -> str:
    """A rename would replace whatever has the name, so it is first claimed with an empty file."""
    stem, suffix = os.path.splitext(name)  # noqa: PTH122
    for number in count(2):
        with suppress(FileExistsError):
            os.close(os.open(name, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600, dir_fd=folder))
            break
        name = f"{stem} ({number}){suffix}"
    return name


@contextmanager
def _explained(done: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in NOT_THERE:
            raise WrongState(f"It was not {done}, because a file or a link is in its way; move that first.") from None
        raise WriteFailed(f"It was not {done} ({error.strerror}); fix that, then try again.") from None
