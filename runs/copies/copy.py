"""A run's private copy on disk."""

import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from uuid import UUID, uuid4

from django.conf import settings

from core.git import NO_OPERATOR_SETTINGS, git, split
from runs.copies.ignored import is_virtual_environment
from runs.copies.repositories import Repository
from runs.copies.store import SnapshotStore
from runs.copies.trees import LINK, Snapshot, folders_above, is_behind_link, is_mark, is_within

INCLUDE_FILE = ".worktreeinclude"
DROPPED = ".dropped"


def copies_folder() -> Path:
    return settings.STATE_DIR.resolve() / "copies"


def copy_path_for(run_id: UUID, folder: Path, repository: Repository | None) -> Path:
    """It has the folder's name. For a subfolder of a repository, it lies as deep below the copy's top."""
    top = repository.top if repository else folder
    return copies_folder() / str(run_id) / "work" / (top.name or "root") / folder.relative_to(top)


@dataclass(frozen=True)
class Copy:
    run_id: UUID
    path: Path
    store: SnapshotStore

    @property
    def home(self) -> Path:
        return copies_folder() / str(self.run_id)

    @property
    def _top(self) -> Path:
        return next(one for one in (self.path, *self.path.parents) if one.parent.parent.name == str(self.run_id))

    def create(self, folder: Path, snapshot: Snapshot) -> None:
        delete_tree(self.home)
        self._top.parent.mkdir(parents=True)
        repository = Repository.of(folder)
        if repository and copy_path_for(self.run_id, folder, repository) == self.path:
            repository.clone_into(self._top)
        elif git("rev-parse", "--git-dir", cwd=self.home, accepted=(0, 128)):
            # The state folder lies inside a repository, which the agent's git would otherwise find and write to.
            git("init", "--quiet", "--template=", self._top, cwd=self.home, env=NO_OPERATOR_SETTINGS)
        self.path.mkdir(parents=True, exist_ok=True)
        self.store.git("read-tree", snapshot.id, index=self.home / "index")
        self.store.write_out(self.home / "index", into=self.path)
        for mark in filter(is_mark, snapshot.files):
            (self.path / mark).unlink()
        for path in snapshot.notes.permissions.keys() & snapshot.files.keys():
            if snapshot.files[path].mode != LINK and not is_mark(path):
                (self.path / path).chmod(snapshot.permissions_of(path))
        self._bring_included_files(folder, set(snapshot.notes.ignored) - snapshot.files.keys())

    def snapshot(self, *, also: Iterable[str]) -> Snapshot:
        return self.store.of_copy(self.path, top=self._top, index=self.home / "index", also=also)

    def _bring_included_files(self, folder: Path, ignored: set[str]) -> None:
        """The ignored files that `.worktreeinclude` names, such as `.env`. They are never merged back."""
        if not (folder / INCLUDE_FILE).is_file():
            return
        with self.store.scratch_index() as index:
            listing = ("ls-files", "-z", "--others", "--ignored", f"--exclude-from={INCLUDE_FILE}")
            named = split(self.store.git(*listing, work_tree=folder, index=index))
        wanted = [path for path in named if is_within(path, ignored) and (folder / path).is_file()]
        folders = {above for path in wanted for above in folders_above(path)}
        barred = {
            above
            for above in folders
            if folder / above == settings.STATE_DIR.resolve() or is_virtual_environment(os.listdir(folder / above))  # noqa: PTH208
        }
        for path in wanted:
            # Work that this copy builds on may have put a link in a folder's place.
            if not (is_within(path, barred) or is_behind_link(self.path, path) or os.path.lexists(self.path / path)):
                (self.path / path).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(folder / path, self.path / path)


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
