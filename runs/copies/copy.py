"""A run's private copy on disk."""

import os
import shutil
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from uuid import UUID, uuid4

from django.conf import settings

from core.git import NO_OPERATOR_SETTINGS, git
from runs.copies.cloning import clone_large_files
from runs.copies.history import History
from runs.copies.reach import Reach
from runs.copies.store import SnapshotStore
from runs.copies.survey import Extent
from runs.copies.trees import LINK, Snapshot, folders_above, is_behind_link, is_mark
from runs.repositories.repository import Repository

DROPPED = ".dropped"
KEPT = ".kept"
WORK = "work"
# Beside the agent's copy, a run can have a throwaway one for each of these.
FOR_COMMANDS = "commands"
FOR_THE_APP = "app"
FOR_THE_EXAMINER = "examiner"
THROWAWAY = (FOR_COMMANDS, FOR_THE_APP, FOR_THE_EXAMINER)


def copies_folder() -> Path:
    return settings.STATE_DIR.resolve() / "copies"


def copy_path_for(run_id: UUID, folder: Path, repository: Repository | None, purpose: str = WORK) -> Path:
    """It has the folder's name. For a subfolder of a repository, it lies as deep below the copy's top."""
    top = repository.top if repository else folder
    # A colon would split the copy's path in PATH, and Python refuses to make an environment under such a name.
    name = top.name.replace(os.pathsep, "-") or "root"
    return copies_folder() / str(run_id) / purpose / name / folder.relative_to(top)


@dataclass(frozen=True)
class Copy:
    run_id: UUID
    reach: Reach
    store: SnapshotStore

    @property
    def path(self) -> Path:
        return self.reach.folder

    @property
    def home(self) -> Path:
        return copies_folder() / str(self.run_id)

    @property
    def top(self) -> Path:
        """That of its repository. It lies above the top of its reach if only a part of that is copied."""
        return next(one for one in (self.path, *self.path.parents) if one.parent.parent.name == str(self.run_id))

    @property
    def history(self) -> History:
        return History(self.top, self.home / "history.json")

    def create(self, snapshot: Snapshot, *, taken_of: Path, branch: str, litter: Iterable[str]) -> None:
        """`taken_of` is the folder that the snapshot shows. Without a `branch`, the copy is on the one that it is on.

        `litter` is that of the agent's driver.
        """
        self._empty()
        self.path.mkdir(parents=True, exist_ok=True)
        plain_files = (path for path, entry in snapshot.files.items() if entry.mode != LINK)
        cloned = clone_large_files(plain_files, source=taken_of, target=self.path)
        self.store.write_out(snapshot, into=self.reach, index=self._index, are_some_there=bool(cloned))
        self._finish_files(snapshot.files, snapshot)
        repository = Repository.of(taken_of)
        if repository and self.top / repository.below == self.path:
            self.history.give(repository, snapshot.notes, self.reach, branch=branch, litter=litter)
        elif git("rev-parse", "--git-dir", cwd=self.home, accepted=(0, 128)):
            # The state folder lies inside a repository, which the agent's git would otherwise find and write to.
            git("init", "--quiet", "--template=", self.top, cwd=self.home, env=NO_OPERATOR_SETTINGS)

    def snapshot(self, extent: Extent) -> Snapshot:
        return self.store.of_copy(self.reach, extent, top=self.top, index=self._index)

    def put_back(self, paths: Sequence[str], *, as_in: Snapshot) -> None:
        """Make these paths as that snapshot has them."""
        overwrite(self.store, self.reach, paths, as_in=as_in)
        self._finish_files([path for path in paths if path in as_in.files], as_in)

    def keep(self) -> Path:
        """Moves it to where it is kept for a while after its run has ended, and gives its new path."""
        throwaway_copies_delete(self.home)
        kept = self.home.rename(kept_copy_of(self.run_id))
        # Its time says when the keeping began.
        kept.touch()
        return kept / self.path.relative_to(self.home)

    @property
    def _index(self) -> Path:
        purpose = self.top.parent
        return self.home / "index" if purpose.name == WORK else purpose / f"{self.top.name}.index"

    def _finish_files(self, paths: Iterable[str], snapshot: Snapshot) -> None:
        """git has just written them, and knows neither of empty folders nor of most permissions."""
        for path in paths:
            if is_mark(path):
                (self.path / path).unlink()
            elif path in snapshot.notes.permissions and snapshot.files[path].mode != LINK:
                (self.path / path).chmod(snapshot.permissions_of(path))

    def _empty(self) -> None:
        """Its top stays the same folder, since the confinement of an agent that is starting already holds on to it."""
        self.top.mkdir(parents=True, exist_ok=True)
        for entry in (*self.top.iterdir(), *self.top.parent.iterdir(), *self.home.iterdir()):
            if self.top.is_relative_to(entry):
                continue
            if entry.is_dir() and not entry.is_symlink():
                delete_tree(entry)
            else:
                entry.unlink()


def overwrite(store: SnapshotStore, ours: Reach, paths: Sequence[str], *, as_in: Snapshot) -> None:
    """For a folder of our own, which needs none of the care that the operator's does."""
    surplus = [path for path in paths if path not in as_in.files and not is_behind_link(ours.folder, path)]
    for path in surplus:
        (ours.folder / path).unlink(missing_ok=True)
    for folder in sorted({above for path in surplus for above in folders_above(path)} - as_in.folders())[::-1]:
        with suppress(OSError):
            (ours.folder / folder).rmdir()
    if files := {path: as_in.files[path] for path in paths if path in as_in.files}:
        store.write_files(files, into=ours)


def throwaway_copies_delete(home: Path) -> None:
    for purpose in THROWAWAY:
        delete_tree(home / purpose)
    with suppress(OSError):
        home.rmdir()


def kept_copy_of(run_id: UUID) -> Path:
    return copies_folder() / f"{run_id}{KEPT}"


def copy_set_aside(run_id: UUID) -> Path:
    """The copy is gone at once. Pass the result to `delete_tree`, which can take long."""
    aside = copies_folder() / f"{uuid4()}{DROPPED}"
    with suppress(FileNotFoundError):
        (copies_folder() / str(run_id)).rename(aside)
    return aside


def delete_tree(path: Path) -> None:
    """For a folder of our own. It follows no link."""
    shutil.rmtree(path, ignore_errors=True)
    if path.is_dir() and not path.is_symlink():
        # Some tools, such as Go's, leave folders that may not be written to.
        for folder, names, _ in os.walk(path):
            for inner in (Path(folder, name) for name in names):
                if not inner.is_symlink():
                    with suppress(OSError):
                        inner.chmod(0o700)
        shutil.rmtree(path, ignore_errors=True)
