"""Turns a folder from one snapshot into another, so that a failure or a crash at any point loses nothing.

The new files are first written whole in a hidden folder beside the operator's files, which is where a full disk shows.
Then each old file moves into that hidden folder, and each new one out of it, so that all of it can be reversed without
any free space. Should the hidden folder be deleted meanwhile, the old files come back from the snapshot. A journal in
the state folder says what was planned, and its name says how far that got.
"""

import json
import os
import shutil
from contextlib import suppress
from dataclasses import asdict
from itertools import chain, count
from pathlib import Path
from typing import Any
from uuid import UUID

import msgspec
from django.conf import settings

from core.errors import Conflict, WrongState
from core.files import sync_to_disk, write_private
from core.names import some_of
from core.redaction import show_controls
from runs.copies.plan import Plan, Step, files_below, obstacles_to, plan_for
from runs.copies.reach import Reach
from runs.copies.store import SnapshotStore
from runs.copies.trees import LINK, OUR_PREFIX, Entry, Snapshot, Transition, entry_at, is_behind_link, overlap

# A journal's name ends in one of these: nothing has moved, some files may have, or all have.
STAGING = ".staging"
SWAPPING = ".swapping"
APPLIED = ".applied"
NOTHING_CHANGED = "Nothing was changed."
HALF_CHANGED = (
    "A change to {folder} was broken off, so it may be half changed. "
    "It is repaired as soon as it is back. If it is gone for good, make it again with any file in it."
)


class Clash(Conflict):
    def __init__(self, problem: str, paths: list[str]) -> None:
        super().__init__(f"{NOTHING_CHANGED} {problem}", files=[show_controls(path) for path in paths])


class Rewrite:
    """Its methods block, so call those that change files through the store's `do`."""

    def __init__(self, journal: Path, plan: Plan) -> None:
        self.plan = plan
        self.root = Path(plan.root)
        self.run_id = UUID(journal.stem)
        self._journal = journal
        self._hidden = self.root / f"{OUR_PREFIX}{journal.stem}"
        self._in_place = set(plan.in_place)

    @classmethod
    def apply(
        cls, store: SnapshotStore, run_id: UUID, root: Path, files: Transition, outcome: dict[str, Any]
    ) -> "Rewrite":
        """All of it or nothing. The caller then chooses between `finish` and `reverse`."""
        plan = plan_for(root, files, outcome)
        if obstacles := obstacles_to(plan):
            what = "Files that are ignored, too large or unreadable are in the way"
            raise Clash(f"{what}: {some_of(obstacles)}. Move them first.", obstacles)
        rewrite = cls(_journals() / f"{run_id}{STAGING}", plan)
        write_private(rewrite._journal, json.dumps(asdict(plan)).encode())
        try:
            rewrite._stage(store, files.new)
            rewrite._enter(SWAPPING)
            rewrite._swap()
            rewrite._enter(APPLIED)
        except Exception:
            rewrite.reverse(store)
            raise
        return rewrite

    @classmethod
    def unfinished(cls) -> list["Rewrite"]:
        """Those that are under way, or were broken off."""
        found = []
        for journal in _journals().glob("*"):
            # One that is under way may move on between the listing and the reading.
            with suppress(FileNotFoundError):
                if journal.suffix in (STAGING, SWAPPING, APPLIED):
                    found.append(cls(journal, msgspec.convert(json.loads(journal.read_bytes()), Plan)))
        return found

    @property
    def is_applied(self) -> bool:
        return self._journal.suffix == APPLIED

    @property
    def is_half_done(self) -> bool:
        return self._journal.suffix == SWAPPING

    def is_root_away(self) -> bool:
        """A disk that is not connected may leave an empty folder in its place, where our hidden one should be."""
        if not self.root.is_dir():
            return True
        return self._journal.suffix == SWAPPING and not any(self.root.iterdir())

    def finish(self) -> None:
        """It can be broken off and called again."""
        self._remove_if_empty(self.plan.emptied)
        for folder in self.plan.respelt:
            self._respell(folder)
        for path, permissions in self.plan.permissions.items():
            if not (is_behind_link(self.root, path) or os.path.islink(self.root / path)):  # noqa: PTH114
                _set_permissions(self.root / path, permissions)
        self.forget()

    def reverse(self, store: SnapshotStore) -> None:
        """It can be broken off and called again."""
        if self._journal.suffix != STAGING:
            self._enter(SWAPPING)
            was_hidden_folder_deleted = not self._hidden.is_dir()
            self._make_hidden_folder()
            steps = list(enumerate(self.plan.steps))
            for number, step in steps:
                self._take_new_file_away(number, step)
            self._remove_if_empty(list(self.plan.made)[::-1])
            for number, step in reversed(steps):
                if self._is_old_file_lost(number, step, was_hidden_folder_deleted):
                    self._fetch_old_file(store, number, step)
                self._bring_old_file_back(number, step)
            self._enter(STAGING)
        self.forget()

    def forget(self) -> None:
        shutil.rmtree(self._hidden, ignore_errors=True)
        self._journal.unlink()

    def _stage(self, store: SnapshotStore, new: Snapshot) -> None:
        self._make_hidden_folder()
        arriving = {number: step for number, step in enumerate(self.plan.steps) if step.new}
        store.write_files(
            {self._new(n).name: new.files[step.path] for n, step in arriving.items()}, into=Reach(self._hidden)
        )
        for number, step in arriving.items():
            mode = new.files[step.path].mode
            if mode != LINK:
                sync_to_disk(self._new(number))
                keeps_its_own = step.old and step.old.mode == mode
                own = (self.root / step.path).lstat().st_mode if keeps_its_own else new.permissions_of(step.path)
                _set_permissions(self._new(number), own & 0o777)
        sync_to_disk(self._hidden)

    def _swap(self) -> None:
        for number, step in enumerate(self.plan.steps):
            if is_behind_link(self.root, step.path):
                raise _changed_meanwhile(step.path)
            if step.path in self._in_place:
                self._swap_content(number, step)
            else:
                self._swap_file(number, step)
        for folder, permissions in self.plan.made.items():
            (self.root / folder).mkdir(exist_ok=True)
            if permissions:
                _set_permissions(self.root / folder, permissions | 0o700)
        for parent in {(self.root / step.path).parent for step in self.plan.steps if step.new}:
            sync_to_disk(parent)

    def _swap_file(self, number: int, step: Step) -> None:
        target = self.root / step.path
        with suppress(FileNotFoundError, NotADirectoryError):
            # It is looked at only once it has moved, so that no save can come between the look and the move.
            target.rename(self._old(number))
        if entry_at(self._old(number)) != step.old or any(files_below(self._old(number))):
            raise _changed_meanwhile(step.path)
        if step.new:
            target.parent.mkdir(parents=True, exist_ok=True)
            if os.path.lexists(target):
                raise _changed_meanwhile(step.path)
            self._new(number).rename(target)

    def _swap_content(self, number: int, step: Step) -> None:
        target = self.root / step.path
        backup = self._hidden / "backup"
        shutil.copy(target, backup)
        sync_to_disk(backup)
        if entry_at(backup) != step.old:
            raise _changed_meanwhile(step.path)
        backup.rename(self._old(number))
        sync_to_disk(self._hidden)
        _overwrite(target, source=self._new(number))
        # While both the old and the new one are in the hidden folder, the file itself may be half written.
        self._new(number).unlink()

    def _take_new_file_away(self, number: int, step: Step) -> None:
        """One that someone has edited since is theirs now, and stays."""
        has_arrived = step.path not in self._in_place and not os.path.lexists(self._new(number))
        if has_arrived and self._holds(step.path, step.new):
            (self.root / step.path).rename(self._new(number))

    def _is_old_file_lost(self, number: int, step: Step, was_hidden_folder_deleted: bool) -> bool:
        if not step.old or os.path.lexists(self._old(number)):
            return False
        if not os.path.lexists(self.root / step.path):
            return True
        is_suspect = was_hidden_folder_deleted or self._holds(step.path, step.new)
        return is_suspect and not self._holds(step.path, step.old)

    def _fetch_old_file(self, store: SnapshotStore, number: int, step: Step) -> None:
        assert step.old
        store.write_files({self._old(number).name: step.old}, into=Reach(self._hidden))
        if step.old.mode != LINK and step.path in self.plan.old_permissions:
            _set_permissions(self._old(number), self.plan.old_permissions[step.path])

    def _bring_old_file_back(self, number: int, step: Step) -> None:
        """If its place has been taken meanwhile, it comes back under another name."""
        old = self._old(number)
        target = self.root / step.path
        if not os.path.lexists(old):
            return
        if step.path in self._in_place and self._is_as_we_wrote_it(number, step):
            _overwrite(target, source=old)
            old.unlink()
            return
        if not is_behind_link(self.root, step.path):
            with suppress(OSError):
                target.parent.mkdir(parents=True, exist_ok=True)
        if is_behind_link(self.root, step.path) or not target.parent.is_dir():
            target = self.root / target.name
        others = (target.with_name(f"recovered-{number}-{target.name[-50:]}") for number in count(1))
        old.rename(next(name for name in chain([target], others) if not os.path.lexists(name)))

    def _is_as_we_wrote_it(self, number: int, step: Step) -> bool:
        found = None if is_behind_link(self.root, step.path) else entry_at(self.root / step.path)
        if found is None or found.mode == LINK:
            return False
        return self._new(number).exists() or self._holds(step.path, step.new) or self._holds(step.path, step.old)

    def _holds(self, path: str, entry: Entry | None) -> bool:
        if entry is None or is_behind_link(self.root, path):
            return False
        found = entry_at(self.root / path)
        return found is not None and found.blob == entry.blob

    def _respell(self, folder: str) -> None:
        """It takes two renames, since some disks do nothing about one that changes only the letter case."""
        target = self.root / folder
        halfway = target.with_name(f"{target.name[:100]} (being renamed)")
        with suppress(OSError):
            if not halfway.exists():
                target.rename(halfway)
            halfway.rename(target)

    def _remove_if_empty(self, folders: list[str]) -> None:
        for folder in folders:
            if not is_behind_link(self.root, folder):
                with suppress(OSError):
                    (self.root / folder).rmdir()

    def _make_hidden_folder(self) -> None:
        self._hidden.mkdir(mode=0o700, exist_ok=True)
        # With this, `git add -A` and `git clean -fd` pass the folder by. A full disk must not stop a reversal.
        with suppress(OSError):
            (self._hidden / ".gitignore").write_text("*\n")

    def _old(self, number: int) -> Path:
        return self._hidden / f"{number}.old"

    def _new(self, number: int) -> Path:
        return self._hidden / f"{number}.new"

    def _enter(self, progress: str) -> None:
        self._journal = self._journal.rename(self._journal.with_suffix(progress))
        sync_to_disk(self._journal.parent)


def require_whole(folder: Path) -> None:
    for rewrite in Rewrite.unfinished():
        if rewrite.is_half_done and overlap(rewrite.root, folder):
            raise WrongState(HALF_CHANGED.format(folder=rewrite.root))


def _journals() -> Path:
    return settings.STATE_DIR / "rewrites"


def _overwrite(file: Path, *, source: Path) -> None:
    """The file is cut to length only afterwards, so that it keeps the space that its old content needs."""
    with source.open("rb") as content, file.open("r+b") as target:
        shutil.copyfileobj(content, target)
        target.truncate()
    sync_to_disk(file)
    _set_permissions(file, source.stat().st_mode & 0o777)


def _set_permissions(path: Path, permissions: int) -> None:
    # Some disks, such as memory sticks, have no permissions to set.
    with suppress(OSError):
        path.chmod(permissions)


def _changed_meanwhile(path: str) -> Clash:
    return Clash("A file was saved at that very moment; try again.", [path])
