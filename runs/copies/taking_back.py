"""Works out a folder without some earlier changes to it. Later edits stay. These functions block."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import count
from pathlib import PurePosixPath

from runs.copies.databases import database_of, with_side_files
from runs.copies.merging import Merge, merge
from runs.copies.spelling import folded
from runs.copies.store import SnapshotStore
from runs.copies.trees import Entry, Snapshot, Transition, folders_above, is_mark


@dataclass(frozen=True)
class TakingBack:
    files: Transition
    # The files in which later edits overlap the changes. They stay as they are.
    overlaps: list[str]
    # The names under which their originals are put beside them.
    originals: list[str]


def taking_back(
    store: SnapshotStore, *, before: Snapshot, after: Snapshot, now: Snapshot, originals: Mapping[str, Entry]
) -> TakingBack:
    """`originals` are further files to put beside those at their paths."""
    merged = merge(store, base=after, folder=now, run=before)
    if merged.clashes:
        new, overlaps = _around_the_overlaps(store, merged, before=before, after=after, now=now)
    else:
        new, overlaps = merged.merged, []
    wanted = {path: before.files[path] for path in overlaps if path in before.files} | dict(originals)
    beside = _named_beside(wanted, new)
    private = {name: before.permissions_of(path) for name, path in beside.items() if path in before.files}
    notes = replace(new.notes, permissions=new.notes.permissions | before.notes.permissions | private)
    new = store.with_notes(store.changed(new, {name: wanted[path] for name, path in beside.items()}), notes)
    files = Transition(now, new, _permissions_to_restore(before=before, after=after, now=now))
    return TakingBack(files, overlaps, list(beside))


def _around_the_overlaps(
    store: SnapshotStore, merged: Merge, *, before: Snapshot, after: Snapshot, now: Snapshot
) -> tuple[Snapshot, list[str]]:
    """File by file, since the merge has markers in it and may have moved files aside."""
    # A database and its side files are taken back together, or not at all.
    clashing = {path for clash in merged.clashes for path in with_side_files(clash)}
    has_side_files = {database_of(path, clashing) for one in (before, after, now) for path in one.files}
    held_together = {path for database in has_side_files if database for path in with_side_files(database)}
    changes: dict[str, Entry | None] = {}
    overlaps = []
    for path in sorted({*before.paths_unlike(after), *held_together}):
        if now.files.get(path) == before.files.get(path) and not (path in held_together and path in before.files):
            continue
        if now.files.get(path) == after.files.get(path) and path not in held_together:
            changes[path] = before.files.get(path)
        elif path not in clashing and all(path in one.files for one in (before, after, now, merged.merged)):
            changes[path] = merged.merged.files[path]
        else:
            overlaps.append(path)

    staying = {path for path in now.files if path not in changes}
    folders = {folder for path in staying for folder in folders_above(path)}
    for path, entry in list(changes.items()):
        # A file cannot come back where the operator now has a folder, nor below a file of theirs.
        if entry and (path in folders or not staying.isdisjoint(folders_above(path))):
            del changes[path]
            overlaps.append(path)
    return store.changed(now, changes), sorted(path for path in overlaps if not is_mark(path))


def _named_beside(paths: Mapping[str, Entry], folder: Snapshot) -> dict[str, str]:
    """A free name for each, with the path that it stands for."""
    folders = folder.folders()
    taken = set(map(folded, (*folder.files, *folders)))
    named: dict[str, str] = {}
    for path in sorted(paths):
        if database := database_of(path, paths):
            # A side file must go on matching its database's name.
            name = next(name for name, original in named.items() if original == database) + path.removeprefix(database)
        else:
            name = next(name for name in _names_for(path, folders) if folded(name) not in taken)
        taken.add(folded(name))
        named[name] = path
    return named


def _names_for(path: str, folders: set[str]) -> Iterator[str]:
    file = PurePosixPath(path)
    parent = file.parent if str(file.parent) in folders else PurePosixPath()
    for number in count(1):
        label = "original" if number == 1 else f"original {number}"
        yield str(parent / f"{file.stem[:50]} ({label}){file.suffix[:20]}")


def _permissions_to_restore(*, before: Snapshot, after: Snapshot, now: Snapshot) -> dict[str, int]:
    """Those that the changes altered, and that nobody has altered since."""
    altered = after.all_permissions()
    current = now.all_permissions()
    return {
        path: permissions
        for path, permissions in before.all_permissions().items()
        if path in altered and permissions != altered[path] == current.get(path)
    }
