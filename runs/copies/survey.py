"""Decides which of a folder's files a snapshot holds. It follows no link."""

import os
import stat
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto

from django.conf import settings

from core.errors import WrongState
from runs.copies.databases import database_of
from runs.copies.ignored import files_at, is_virtual_environment
from runs.copies.reach import UP, Reach
from runs.copies.spelling import Listings
from runs.copies.trees import OUR_PREFIX, folders_above, is_behind_link, is_within, usual_permissions
from runs.limits import RUN_LIMITS
from runs.repositories.repository import tracked_in

UNREADABLE = "unreadable"
TOO_LARGE = f"over {RUN_LIMITS.file_bytes // 2**20} MB"
NOT_A_FILE = "not a regular file"


class FolderTooLarge(WrongState):
    def __init__(self) -> None:
        most = f"{RUN_LIMITS.folder_files:,} files or {RUN_LIMITS.folder_bytes // 2**30} GB"
        super().__init__(f"The folder holds more than {most}, which is too much to copy or to take back.")


class Others(Enum):
    """Which files a snapshot takes beside the known ones."""

    # No file that is too large. If there are too many, it raises `FolderTooLarge`.
    WITHIN_LIMITS = auto()
    NO_LARGE_ONES = auto()
    ALL = auto()
    NONE = auto()


@dataclass(frozen=True)
class Extent:
    # These count even if they are ignored or large. "name/" is for all that is in a folder.
    known: Collection[str] = ()
    others: Others = Others.WITHIN_LIMITS
    # Large files that an earlier snapshot left out. They stay out, or they would look like new ones.
    left_out: Collection[str] = ()


class Survey:
    def __init__(
        self, reach: Reach, extent: Extent, *, ignored_among: Callable[[list[str]], set[str]], tracked: Iterable[str]
    ) -> None:
        """git keeps the files in `tracked` even where a rule would ignore them, and so does a snapshot."""
        self.files: set[str] = set()
        self.ignored: list[str] = []
        self.left_out: dict[str, str] = {}
        self.permissions: dict[str, int] = {}
        self.repositories: list[str] = []
        self._root = reach.folder
        self._extent = extent
        self._known = {path for path in extent.known if not path.endswith("/")}
        self._known_folders = {path.removesuffix("/") for path in extent.known if path.endswith("/")}
        self._tracked = set(tracked)
        self._folders: set[str] = set()
        self._bytes = 0
        ours = (settings.STATE_DIR.resolve(), settings.MISSIONS_FILE.resolve())
        self._ours = {os.path.relpath(path, reach.folder) for path in ours if reach.top in path.parents}

        level = [*self._listing(""), *self._listing_above(reach.height)]
        while level:
            ignored = ignored_among(level)
            self.ignored += sorted(ignored)
            level = [inner for path in level if path not in ignored for inner in self._visit(path)]
        self._take_ignored_files_that_count()

    @property
    def empty_folders(self) -> set[str]:
        holders = {path.rpartition("/")[0] for path in (*self.files, *self._folders)}
        # A tool's cache has a .gitignore that ignores all of it, and is then no empty folder of the operator's.
        holders |= {path.removesuffix("/.gitignore") for path in self.ignored if path.endswith("/.gitignore")}
        return self._folders - holders - {above for holder in holders for above in folders_above(holder)}

    def other_permissions(self) -> dict[str, int]:
        found = {}
        for path in (".", *self.ignored):
            with suppress(OSError):
                if not stat.S_ISLNK((status := (self._root / path).lstat()).st_mode):
                    found[path] = status.st_mode & 0o777
        return found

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
        names = os.listdir(self._root / folder)  # noqa: PTH208
        prefix = f"{folder}/".lstrip("/")
        if folder and is_virtual_environment(names):
            self.ignored.append(folder)
            return []
        if folder:
            self._folders.add(folder)
            self._require_room()
        if folder and ".git" in names:
            self.repositories.append(folder)
            self._tracked.update(prefix + path for path in tracked_in(self._root / folder))
        return self._paths_for(names, prefix)

    def _listing_above(self, height: int) -> Iterator[str]:
        """What lies beside the folder, and beside each one above it."""
        for steps, inner in enumerate((self._root, *self._root.parents)[:height], start=1):
            names = [entry.name for entry in inner.parent.iterdir() if entry.name != inner.name]
            yield from self._paths_for(names, UP * steps)

    def _paths_for(self, names: list[str], prefix: str) -> list[str]:
        paths = (prefix + name for name in names if name.lower() != ".git" and not name.startswith(OUR_PREFIX))
        return [path for path in paths if path not in self._ours]

    def _take(self, path: str, status: os.stat_result) -> None:
        is_large = status.st_size > RUN_LIMITS.file_bytes
        if self._extent.others is Others.NONE and not self._is_known(path):
            return
        if stat.S_ISLNK(status.st_mode):
            self.files.add(path)
        elif not stat.S_ISREG(status.st_mode):
            self.left_out[path] = NOT_A_FILE
        elif is_large and not self._may_be_large(path):
            self.left_out[path] = TOO_LARGE
        elif not os.access(f"{self._root}/{path}", os.R_OK):
            self.left_out[path] = UNREADABLE
        else:
            self.files.add(path)
            self._bytes += 0 if is_large else status.st_size
            self._note_permissions(path, status)
        self._require_room()

    def _is_known(self, path: str) -> bool:
        return path in self._known or is_within(path, self._known_folders) or bool(database_of(path, self._known))

    def _may_be_large(self, path: str) -> bool:
        return self._is_known(path) or (self._extent.others is Others.ALL and path not in self._extent.left_out)

    def _note_permissions(self, path: str, status: os.stat_result) -> None:
        permissions = status.st_mode & 0o777
        if permissions != usual_permissions(bool(permissions & stat.S_IXUSR)):
            self.permissions[path] = permissions

    def _take_ignored_files_that_count(self) -> None:
        wanted = self._known | self._tracked
        for folder in self._known_folders:
            if is_within(folder, self.ignored):
                wanted.update(str(file.relative_to(self._root)) for file in files_at(self._root / folder))
        databases = self.files | wanted
        wanted.update(path for path in self.ignored if database_of(path, databases))
        listings = Listings(self._root)
        for path in wanted - self.files:
            if is_within(path, self._ours) or is_behind_link(self._root, path):
                continue
            # A disk that ignores letter case would also find a renamed file under its old name.
            if (spelt := listings.spelling_of(path)) and spelt not in self.files:
                with suppress(OSError):
                    if not stat.S_ISDIR((status := (self._root / spelt).lstat()).st_mode):
                        self._take(spelt, status)
        self.ignored = [path for path in self.ignored if path not in self.files]

    def _require_room(self) -> None:
        if self._extent.others is not Others.WITHIN_LIMITS:
            return
        too_many = max(len(self.files), len(self._folders)) > RUN_LIMITS.folder_files
        if too_many or self._bytes > RUN_LIMITS.folder_bytes:
            raise FolderTooLarge
