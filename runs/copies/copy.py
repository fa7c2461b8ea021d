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
from runs.copies import carried
from runs.copies.redirect import point_links_at_copy
from runs.copies.repositories import Repository
from runs.copies.store import SnapshotStore
from runs.copies.trees import LINK, Snapshot, is_mark, is_within

DROPPED = ".dropped"


def copies_folder() -> Path:
    return settings.STATE_DIR.resolve() / "copies"


def copy_path_for(run_id: UUID, folder: Path, repository: Repository | None) -> Path:
    """It has the folder's name. For a subfolder of a repository, it lies as deep below the copy's top."""
    top = repository.top if repository else folder
    # A colon would split the copy's path in PATH, and Python refuses to make an environment under such a name.
    name = top.name.replace(os.pathsep, "-") or "root"
    return copies_folder() / str(run_id) / "work" / name / folder.relative_to(top)


@dataclass(frozen=True)
class Copy:
    run_id: UUID
    path: Path
    store: SnapshotStore

    @property
    def home(self) -> Path:
        return copies_folder() / str(self.run_id)

    @property
    def top(self) -> Path:
        return next(one for one in (self.path, *self.path.parents) if one.parent.parent.name == str(self.run_id))

    def create(self, folder: Path, snapshot: Snapshot, *, rule_files: Sequence[str], litter: Iterable[str]) -> None:
        """`rule_files` and `litter` are those of the agent's driver."""
        self._empty()
        repository = Repository.of(folder)
        if repository and copy_path_for(self.run_id, folder, repository) == self.path:
            repository.clone_into(self.top, also_ignoring=litter)
        elif git("rev-parse", "--git-dir", cwd=self.home, accepted=(0, 128)):
            # The state folder lies inside a repository, which the agent's git would otherwise find and write to.
            git("init", "--quiet", "--template=", self.top, cwd=self.home, env=NO_OPERATOR_SETTINGS)
        self.path.mkdir(parents=True, exist_ok=True)
        self.store.git("read-tree", snapshot.id, index=self.home / "index")
        self.store.write_out(self.home / "index", into=self.path)
        for mark in filter(is_mark, snapshot.files):
            (self.path / mark).unlink()
        for path in snapshot.notes.permissions.keys() & snapshot.files.keys():
            if snapshot.files[path].mode != LINK and not is_mark(path):
                (self.path / path).chmod(snapshot.permissions_of(path))
        point_links_at_copy(snapshot, folder=folder, copy=self.path)
        ignored = set(snapshot.notes.ignored) - snapshot.files.keys()
        wanted = [*carried.included_files(folder, self.store), *carried.rule_files_in(folder, rule_files, ignored)]
        carried.bring([path for path in wanted if is_within(path, ignored)], folder=folder, copy=self.path)
        carried.bring_rules_from_above(rule_files, folder=folder, copy=self.path, top=self.top)

    def snapshot(self, *, also: Iterable[str]) -> Snapshot:
        return self.store.of_copy(self.path, top=self.top, index=self.home / "index", also=also)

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
