"""What a folder held at one moment."""

import hashlib
import os
import stat
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from core.git import split
from runs.copies.reach import as_on_disk

# Names that start so are ours, and no snapshot takes them from a folder.
OUR_PREFIX = ".mission-control-"
# git records no empty folder, so a snapshot gives each one an empty file of this name.
EMPTY_MARK = f"{OUR_PREFIX}empty"
LINK, EXECUTABLE, PLAIN = "120000", "100755", "100644"


class Entry(NamedTuple):
    mode: str
    blob: str


Files = Mapping[str, Entry]


@dataclass(frozen=True)
class Notes:
    """What was seen in a folder, and a git tree cannot hold."""

    # A folder in either of these stands for all that is in it.
    ignored: list[str] = field(default_factory=list)
    left_out: dict[str, str] = field(default_factory=dict)
    # Only those that are not the usual 644 or 755.
    permissions: dict[str, int] = field(default_factory=dict)
    # Those of the folder itself, under ".", and of what is ignored. These are all given, usual or not.
    other_permissions: dict[str, int] = field(default_factory=dict)
    # The commit and the branch that the operator's own repository was at.
    head: str = ""
    branch: str = ""
    # What git called changed or new there. It is `None` where git was not asked.
    uncommitted: list[str] | None = None
    # The folders that are repositories of their own, and those that `.gitmodules` names.
    repositories: list[str] = field(default_factory=list)
    submodules: list[str] = field(default_factory=list)
    # For a branch, the ignored files that its accepted runs delivered, and that no commit holds.
    beside_the_branch: list[str] = field(default_factory=list)
    # By ignored path, a text that changes when what is there does.
    stamps: dict[str, str] = field(default_factory=dict)
    # Files in which the operator's edits and the agent's could not be told apart.
    mixed: list[str] = field(default_factory=list)
    # It was taken later, to stand in for a base that was lost.
    is_stand_in: bool = False


@dataclass(frozen=True)
class Snapshot:
    id: str
    files: Files
    notes: Notes

    def paths_unlike(self, other: "Snapshot") -> list[str]:
        return sorted({path for path, _ in self.files.items() ^ other.files.items()})

    def uncommitted_among(self, paths: Iterable[str]) -> list[str]:
        named = set(self.notes.uncommitted or ())
        return [path for path in paths if path in named or (path in self.files and is_within(path, named))]

    def folders(self) -> set[str]:
        return {folder for path in self.files for folder in folders_above(path)}

    def all_permissions(self) -> dict[str, int]:
        """For every file and folder whose permissions it knows."""
        of_folders = {path: self.notes.permissions.get(path, usual_permissions(True)) for path in self.folders()}
        files = (path for path, entry in self.files.items() if entry.mode != LINK and not is_mark(path))
        return self.notes.other_permissions | of_folders | {path: self.permissions_of(path) for path in files}

    def permissions_of(self, path: str) -> int:
        is_executable = self.files[path].mode == EXECUTABLE
        noted = self.notes.permissions.get(path)
        # After a merge, what is noted for a path may be about a folder that was there, or about the other side's file.
        return noted if noted and bool(noted & stat.S_IXUSR) == is_executable else usual_permissions(is_executable)


@dataclass(frozen=True)
class Transition:
    """Files as they are now, and as they are to become."""

    old: Snapshot
    new: Snapshot
    # Permissions to set, by path, whether or not the file changes.
    permissions: Mapping[str, int] = field(default_factory=dict)

    @property
    def is_empty(self) -> bool:
        return self.old.files == self.new.files and not self.permissions


def usual_permissions(is_executable: bool) -> int:
    return 0o755 if is_executable else 0o644


def files_in(listing: bytes) -> dict[str, Entry]:
    """Reads the output of `git ls-tree -r -z`."""
    rows = (row.split("\t", 1) for row in split(listing))
    return {as_on_disk(path): Entry(facts[:6], facts.rpartition(" ")[2]) for facts, path in rows}


def is_mark(path: str) -> bool:
    return path.rpartition("/")[2] == EMPTY_MARK


def folders_above(path: str) -> Iterator[str]:
    """The nearest first."""
    while path := path.rpartition("/")[0]:
        yield path


def is_within(path: str, paths: Container[str]) -> bool:
    return path in paths or any(folder in paths for folder in folders_above(path))


def overlap(one: Path, other: Path) -> bool:
    return one.is_relative_to(other) or other.is_relative_to(one)


def is_behind_link(root: Path, path: str) -> bool:
    return any(os.path.islink(root / folder) for folder in folders_above(path))  # noqa: PTH114


def blob_of(content: bytes) -> str:
    return hashlib.sha1(b"blob %d\0%b" % (len(content), content)).hexdigest()


def entry_at(path: Path) -> Entry | None:
    """What a snapshot would record for this file or link now. `None` is for anything else, and for nothing."""
    try:
        status = path.lstat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    if stat.S_ISLNK(status.st_mode):
        return Entry(LINK, blob_of(os.readlink(bytes(path))))  # noqa: PTH115
    if not stat.S_ISREG(status.st_mode):
        return None
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, lambda: hashlib.sha1(b"blob %d\0" % status.st_size))
    return Entry(EXECUTABLE if status.st_mode & stat.S_IXUSR else PLAIN, digest.hexdigest())


MARK_ENTRY = Entry(PLAIN, blob_of(b""))
