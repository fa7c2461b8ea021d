"""Turns a folder from one snapshot into another, so that a failure or a crash at any point loses nothing.

The new files are first written whole in a hidden folder beside the operator's files, which is where a full disk shows.
From then on there are only renames: each old file moves into that hidden folder, and each new one out of it. So all
of it can be reversed without any free space. A journal in the state folder says what was planned, and its name says
how far that got.
"""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass
from itertools import count
from pathlib import Path
from typing import Any
from uuid import UUID

from django.conf import settings

from core.errors import Conflict
from core.files import sync_to_disk, write_private
from core.names import some_of
from core.redaction import show_controls
from runs.copies.store import SnapshotStore
from runs.copies.trees import LINK, OUR_PREFIX, Entry, Snapshot, entry_at, folders_above, is_behind_link, is_mark

# Nothing has moved; some files may have; all have.
STAGING, SWAPPING, APPLIED = ".staging", ".swapping", ".applied"


class Clash(Conflict):
    def __init__(self, problem: str, paths: list[str]) -> None:
        super().__init__(f"Nothing was changed. {problem}", files=[show_controls(path) for path in paths])


@dataclass(frozen=True)
class Plan:
    root: str
    # Each is a path, with its entry before and after. Those that only remove a file come first.
    steps: list[tuple[str, Entry | None, Entry | None]]
    # The folders to make, the outermost first, with any unusual permissions.
    made: dict[str, int | None]
    # Those to remove once they are empty, the innermost first.
    emptied: list[str]
    # What the caller must do about the run if the rewrite is found applied after a crash.
    outcome: dict[str, Any]


class Rewrite:
    """Its methods block, so call them through the store's `do`."""

    def __init__(self, journal: Path, plan: Plan) -> None:
        self.plan, self.root = plan, Path(plan.root)
        self._journal, self._hidden = journal, self.root / f"{OUR_PREFIX}{journal.stem}"

    @classmethod
    def apply(
        cls, store: SnapshotStore, run_id: UUID, root: Path, old: Snapshot, new: Snapshot, outcome: dict[str, Any]
    ) -> "Rewrite":
        """All of it or nothing. The caller then chooses between `finish` and `reverse`."""
        plan = _plan(root, old, new, outcome)
        if obstacles := sorted(set(_obstacles(root, plan))):
            what = "Files that are ignored, too large or unreadable are in the way"
            raise Clash(f"{what}: {some_of(obstacles)}. Move them first.", obstacles)
        rewrite = cls(_journals() / f"{run_id}{STAGING}", plan)
        write_private(rewrite._journal, json.dumps(asdict(plan)).encode())
        try:
            rewrite._stage(store, new)
            rewrite._enter(SWAPPING)
            rewrite._swap()
            rewrite._enter(APPLIED)
        except Exception:
            rewrite.reverse()
            raise
        return rewrite

    @classmethod
    def unfinished(cls, run_id: UUID) -> "Rewrite | None":
        journal = next(_journals().glob(f"{run_id}.*"), None)
        return cls(journal, Plan(**json.loads(journal.read_bytes()))) if journal else None

    @property
    def is_applied(self) -> bool:
        return self._journal.suffix == APPLIED

    def finish(self) -> None:
        self._remove_if_empty(self.plan.emptied)
        self._tidy()

    def reverse(self) -> None:
        """It can be broken off and called again."""
        if self._journal.suffix != STAGING:
            self._enter(SWAPPING)
            numbered = list(enumerate(self.plan.steps))
            for number, (path, _, new) in numbered:
                staged = self._hidden / f"{number}.new"
                # A new file that someone has edited since is theirs now, and stays.
                if new and not os.path.lexists(staged) and self._holds(path, Entry(*new)):
                    (self.root / path).rename(staged)
            self._remove_if_empty(list(self.plan.made)[::-1])
            for number, (path, _, _) in reversed(numbered):
                if os.path.lexists(moved := self._hidden / f"{number}.old"):
                    self._put_back(moved, path)
            self._enter(STAGING)
        self._tidy()

    def _stage(self, store: SnapshotStore, new: Snapshot) -> None:
        self._hidden.mkdir(mode=0o700)
        arriving = {f"{number}.new": step for number, step in enumerate(self.plan.steps) if step[2]}
        with store.scratch_index() as index:
            store.stage({name: entry for name, (_, _, entry) in arriving.items()}, index)
            store.write_out(index, into=self._hidden)
        for name, (path, before, after) in arriving.items():
            if after and after.mode != LINK:
                sync_to_disk(self._hidden / name)
                keeps_its_own = before and before.mode == after.mode
                permissions = (self.root / path).lstat().st_mode if keeps_its_own else new.permissions_of(path)
                # Some disks, such as memory sticks, have no permissions to set.
                with suppress(PermissionError):
                    (self._hidden / name).chmod(permissions & 0o777)
        sync_to_disk(self._hidden)

    def _swap(self) -> None:
        for number, (path, old, new) in enumerate(self.plan.steps):
            target, moved = self.root / path, self._hidden / f"{number}.old"
            if is_behind_link(self.root, path):
                raise _changed_meanwhile(path)
            if os.path.lexists(target):
                # It is looked at only once it has moved, so that no save can come between the look and the move.
                target.rename(moved)
            if entry_at(moved) != old or any(_files_below(moved)):
                raise _changed_meanwhile(path)
            if new:
                target.parent.mkdir(parents=True, exist_ok=True)
                if os.path.lexists(target):
                    raise _changed_meanwhile(path)
                (self._hidden / f"{number}.new").rename(target)
        for folder, permissions in self.plan.made.items():
            (self.root / folder).mkdir(exist_ok=True)
            if permissions:
                with suppress(PermissionError):
                    (self.root / folder).chmod(permissions | 0o700)
        for parent in {(self.root / path).parent for path, _, new in self.plan.steps if new}:
            sync_to_disk(parent)

    def _holds(self, path: str, entry: Entry) -> bool:
        found = None if is_behind_link(self.root, path) else entry_at(self.root / path)
        return found is not None and found.blob == entry.blob

    def _put_back(self, moved: Path, path: str) -> None:
        """If its place has been taken meanwhile, it comes back under another name."""
        target = self.root / path
        if is_behind_link(self.root, path) or not target.parent.is_dir():
            target = self.root / target.name
        others = (target.with_name(f"recovered-{number}-{target.name[-50:]}") for number in count(1))
        moved.rename(next(name for name in others if not os.path.lexists(name)) if os.path.lexists(target) else target)

    def _remove_if_empty(self, folders: list[str]) -> None:
        for folder in folders:
            if not is_behind_link(self.root, folder):
                with suppress(OSError):
                    (self.root / folder).rmdir()

    def _enter(self, stage: str) -> None:
        self._journal = self._journal.rename(self._journal.with_suffix(stage))
        sync_to_disk(self._journal.parent)

    def _tidy(self) -> None:
        shutil.rmtree(self._hidden, ignore_errors=True)
        self._journal.unlink()


def runs_with_a_journal() -> list[UUID]:
    return [UUID(path.stem) for path in _journals().glob("*") if path.suffix in (STAGING, SWAPPING, APPLIED)]


def _journals() -> Path:
    return settings.STATE_DIR / "rewrites"


def _plan(root: Path, old: Snapshot, new: Snapshot, outcome: dict[str, Any]) -> Plan:
    paths = old.paths_unlike(new)
    steps = [(path, old.files.get(path), new.files.get(path)) for path in paths if not is_mark(path)]
    steps.sort(key=lambda step: step[2] is not None)
    needed = {folder for path in paths if path in new.files for folder in folders_above(path)}
    made = [folder for folder in needed if not _is_real_folder(root / folder) or is_behind_link(root, folder)]
    vacated = {folder for path in paths if path not in new.files for folder in folders_above(path)}
    emptied = vacated and vacated - {folder for path in new.files for folder in folders_above(path)}
    with_permissions = {folder: new.notes.permissions.get(folder) for folder in sorted(made)}
    return Plan(str(root), steps, with_permissions, sorted(emptied, reverse=True), outcome)


def _obstacles(root: Path, plan: Plan) -> Iterator[str]:
    """What is on disk where something new must go, and is in no snapshot."""
    # On a disk that ignores letter case, a file that is renamed only in case is found under its new name too.
    leaving = {path.casefold() for path, old, _ in plan.steps if old}
    for path in [*plan.made, *(path for path, old, _ in plan.steps if not old)]:
        if not is_behind_link(root, path) and os.path.lexists(target := root / path):
            found = _files_below(target) if _is_real_folder(target) else [target]
            yield from (name for one in found if (name := str(one.relative_to(root))).casefold() not in leaving)


def _files_below(folder: Path) -> Iterator[Path]:
    for inner in folder.iterdir() if _is_real_folder(folder) else ():
        yield from _files_below(inner) if _is_real_folder(inner) else [inner]


def _is_real_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()


def _changed_meanwhile(path: str) -> Clash:
    return Clash("A file was saved at that very moment; try again.", [path])
