"""Decides which of a folder's files a snapshot holds. It follows no link."""

import os
import stat
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from django.conf import settings

from core.errors import WrongState
from runs.copies.ignored import files_at, is_virtual_environment
from runs.copies.repositories import tracked_in
from runs.copies.trees import OUR_PREFIX, folders_above, is_behind_link, is_within, usual_permissions
from runs.limits import RUN_LIMITS

UNREADABLE, TOO_LARGE, NOT_A_FILE = "unreadable", f"over {RUN_LIMITS.file_bytes // 2**20} MB", "not a regular file"


class FolderTooLarge(WrongState):
    def __init__(self) -> None:
        most = f"{RUN_LIMITS.folder_files:,} files or {RUN_LIMITS.folder_bytes // 2**30} GB"
        super().__init__(f"The folder holds more than {most}, which is too much to copy or to take back.")


class Survey:
    def __init__(self, root: Path, *, ignored_among: Callable[[list[str]], set[str]], also: Iterable[str]) -> None:
        """The paths in `also` count even if they are ignored. "name/" is for all in an ignored folder."""
        self.files: set[str] = set()
        self.ignored: list[str] = []
        self.left_out: dict[str, str] = {}
        self.permissions: dict[str, int] = {}
        self._root, self._also, self._bytes = root, set(also), 0
        self._folders: set[str] = set()
        ours = (settings.STATE_DIR.resolve(), settings.MISSIONS_FILE.resolve())
        self._ours = {str(path.relative_to(root)) for path in ours if root in path.parents}
        level = self._listing("")
        while level:
            ignored = ignored_among(level)
            self.ignored += sorted(ignored)
            level = [inner for path in level if path not in ignored for inner in self._visit(path)]
        self._take_ignored_files_that_count()

    @property
    def empty_folders(self) -> set[str]:
        holders = {path.rpartition("/")[0] for path in (*self.files, *self._folders)}
        return self._folders - holders - {above for holder in holders for above in folders_above(holder)}

    def _visit(self, path: str) -> list[str]:
        """Takes a file, or gives what a folder holds."""
        try:
            status = os.lstat(f"{self._root}/{path}")
            if stat.S_ISDIR(status.st_mode):
                self._note_permissions(path, status)
                return self._listing(path)
            self._take(path, status)
        except FileNotFoundError:
            pass
        except OSError:
            self.left_out[path] = UNREADABLE
        return []

    def _listing(self, folder: str) -> list[str]:
        names, prefix = os.listdir(self._root / folder), f"{folder}/".lstrip("/")  # noqa: PTH208
        if folder and is_virtual_environment(names):
            self.ignored.append(folder)
            return []
        if folder:
            self._folders.add(folder)
            self._require_room()
        if folder and ".git" in names:
            self._also.update(prefix + path for path in tracked_in(self._root / folder))
        paths = (prefix + name for name in names if name.lower() != ".git" and not name.startswith(OUR_PREFIX))
        return [path for path in paths if path not in self._ours]

    def _take(self, path: str, status: os.stat_result) -> None:
        if stat.S_ISLNK(status.st_mode):
            self.files.add(path)
        elif not stat.S_ISREG(status.st_mode):
            self.left_out[path] = NOT_A_FILE
        elif status.st_size > RUN_LIMITS.file_bytes:
            self.left_out[path] = TOO_LARGE
        elif not os.access(f"{self._root}/{path}", os.R_OK):
            self.left_out[path] = UNREADABLE
        else:
            self.files.add(path)
            self._bytes += status.st_size
            self._note_permissions(path, status)
        self._require_room()

    def _note_permissions(self, path: str, status: os.stat_result) -> None:
        if (permissions := status.st_mode & 0o777) != usual_permissions(bool(permissions & stat.S_IXUSR)):
            self.permissions[path] = permissions

    def _take_ignored_files_that_count(self) -> None:
        for folder in [path[:-1] for path in self._also if path.endswith("/")]:
            if is_within(folder, self.ignored):
                self._also.update(str(file.relative_to(self._root)) for file in files_at(self._root / folder))
        for path in {path.removesuffix("/") for path in self._also} - self.files:
            if not (is_within(path, self._ours) or is_behind_link(self._root, path)):
                with suppress(OSError):
                    if not stat.S_ISDIR((status := (self._root / path).lstat()).st_mode):
                        self._take(path, status)
        self.ignored = [path for path in self.ignored if path not in self.files]

    def _require_room(self) -> None:
        too_many = max(len(self.files), len(self._folders)) > RUN_LIMITS.folder_files
        if too_many or self._bytes > RUN_LIMITS.folder_bytes:
            raise FolderTooLarge
