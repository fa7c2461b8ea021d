"""What must happen on disk to turn a folder from one snapshot into another. These functions only read."""

import os
import stat
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from runs.copies.spelling import Listings, folded
from runs.copies.trees import LINK, Entry, Transition, folders_above, is_behind_link, is_mark


class Step(NamedTuple):
    path: str
    old: Entry | None
    new: Entry | None


@dataclass(frozen=True)
class Plan:
    """The journal keeps it as JSON."""

    root: str
    # Those that only remove a file come first.
    steps: list[Step]
    # The folders to make, the outermost first, with any unusual permissions.
    made: dict[str, int | None]
    # Those to remove once they are empty, the innermost first.
    emptied: list[str]
    # What the caller must do about the run, if the rewrite is found applied after a crash.
    outcome: dict[str, Any]
    # The files that get their new content written into them, because a new file would lack something that they have.
    in_place: list[str] = field(default_factory=list)
    # The folders that the disk already finds under their new spelling, the outermost first.
    respelt: list[str] = field(default_factory=list)
    # The permissions to set at the end, and those of the old files, should one have to be made again.
    permissions: dict[str, int] = field(default_factory=dict)
    old_permissions: dict[str, int] = field(default_factory=dict)


def plan_for(root: Path, files: Transition, outcome: dict[str, Any]) -> Plan:
    old, new = files.old, files.new
    paths = old.paths_unlike(new)
    steps = [Step(path, old.files.get(path), new.files.get(path)) for path in paths if not is_mark(path)]
    steps.sort(key=lambda step: step.new is not None)

    needed = {folder for path in paths if path in new.files for folder in folders_above(path)}
    made = [folder for folder in needed if not is_real_folder(root / folder) or is_behind_link(root, folder)]
    vacated = {folder for path in paths if path not in new.files for folder in folders_above(path)}
    emptied = vacated and vacated - new.folders()
    listings = Listings(root)
    spellings = {folder: listings.spelling_of(folder) for folder in needed} if emptied else {}
    respelt = {folder: spelt for folder, spelt in spellings.items() if spelt in emptied}

    return Plan(
        root=str(root),
        steps=steps,
        made={folder: new.notes.permissions.get(folder) for folder in sorted(made)},
        emptied=sorted(emptied.difference(respelt.values()), reverse=True),
        outcome=outcome,
        in_place=[step.path for step in steps if _must_stay_the_same_file(root, step)],
        respelt=sorted(respelt),
        permissions=dict(files.permissions),
        old_permissions={step.path: old.permissions_of(step.path) for step in steps if step.old},
    )


def obstacles_to(plan: Plan) -> list[str]:
    """What is on disk where something new must go, and is in no snapshot."""
    root = Path(plan.root)
    # On a disk that ignores letter case, a file that is renamed only in case is found under its new name too.
    leaving = {folded(step.path) for step in plan.steps if step.old}
    found: set[Path] = set()
    for path in (*plan.made, *(step.path for step in plan.steps if not step.old)):
        target = root / path
        if not is_behind_link(root, path) and os.path.lexists(target):
            found.update(files_below(target) if is_real_folder(target) else [target])
    names = (str(file.relative_to(root)) for file in found)
    return sorted(name for name in names if folded(name) not in leaving)


def files_below(folder: Path) -> Iterator[Path]:
    for inner in folder.iterdir() if is_real_folder(folder) else ():
        yield from files_below(inner) if is_real_folder(inner) else [inner]


def is_real_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()


def _must_stay_the_same_file(root: Path, step: Step) -> bool:
    """Whether it has a second name, an owner or group of its own, or extended attributes such as tags."""
    if not (step.old and step.new) or LINK in (step.old.mode, step.new.mode):
        return False
    file = root / step.path
    try:
        status = file.lstat()
    except OSError:
        return False
    is_anothers = (status.st_uid, status.st_gid) != (os.geteuid(), os.getegid())
    is_special = status.st_nlink > 1 or is_anothers or _may_have_attributes(file)
    return is_special and stat.S_ISREG(status.st_mode) and os.access(file, os.W_OK)


def _may_have_attributes(file: Path) -> bool:
    # Python cannot read them on macOS, where nearly every file has some.
    if not hasattr(os, "listxattr"):
        return True
    with suppress(OSError):
        # The system gives each new file its own label.
        return any(name != "security.selinux" for name in os.listxattr(file, follow_symlinks=False))
    return False
