"""Merges two sets of changes to one folder. It touches no file. These functions block."""

from dataclasses import dataclass, replace

from core.git import line, split
from runs.copies.databases import database_of, files_with_data, with_side_files
from runs.copies.reach import as_on_disk
from runs.copies.store import SnapshotStore
from runs.copies.trees import Entry, Snapshot, folders_above, is_mark

# git adds one of these to a name, for the side of a clash that markers cannot show.
FOLDERS_SIDE = "~folder"
RUNS_SIDE = "~run"


@dataclass(frozen=True)
class Merge:
    # Where there are clashes, it holds both sides: between git's markers, or as a second file.
    merged: Snapshot
    clashes: list[str]


def merge(store: SnapshotStore, *, base: Snapshot, folder: Snapshot, run: Snapshot) -> Merge:
    """The folder, with what changed from `base` to `run`."""
    if folder.files == base.files:
        return Merge(run, [])
    by_git = _merge_by_git(store, base=base, folder=folder, run=run)
    merged = by_git.merged
    clashes = set(by_git.clashes)
    changes: dict[str, Entry | None] = dict.fromkeys(_stale_marks(merged))

    # Where a file is not text, git keeps only the folder's side of a clash.
    for path in clashes & folder.files.keys() & run.files.keys():
        if merged.files.get(path) == folder.files[path]:
            changes[f"{path}{RUNS_SIDE}"] = run.files[path]

    for database in _databases_with_side_files(base, folder, run):
        members = with_side_files(database)
        clashes -= set(members)
        changes = {path: entry for path, entry in changes.items() if path.removesuffix(RUNS_SIDE) not in members}
        side = folder if _differ(database, base, folder) or not _differ(database, base, run) else run
        changes |= {path: side.files.get(path) for path in members}
        if _differ(database, base, run) and _differ(database, side, run):
            clashes.add(database)
            beside = files_with_data(f"{database}{RUNS_SIDE}")
            changes |= {name: run.files.get(path) for name, path in zip(beside, members, strict=False)}

    return Merge(store.changed(merged, changes), sorted(clashes))


def _merge_by_git(store: SnapshotStore, *, base: Snapshot, folder: Snapshot, run: Snapshot) -> Merge:
    # The branches' names are what the conflict markers show.
    for name, side in (("folder", folder), ("run", run)):
        commit = line(store.git("commit-tree", "-p", base.id, f"{side.id}^{{tree}}"))
        store.git("update-ref", f"refs/heads/{name}", commit)
    options = ("--write-tree", "-z", "--name-only", "--no-messages")
    tree, *clashes = split(store.git("merge-tree", *options, "folder", "run", accepted=(0, 1)))
    notes = replace(folder.notes, permissions=folder.notes.permissions | run.notes.permissions)
    # Where a file clashes with a folder, git names the file after its side.
    names = {as_on_disk(path).removesuffix(FOLDERS_SIDE).removesuffix(RUNS_SIDE) for path in clashes}
    return Merge(store.with_tree(tree, notes), sorted(names))


def _stale_marks(merged: Snapshot) -> set[str]:
    """One side may fill a folder that the other left empty. If its mark stayed, Undo would remove the folder."""
    marks = {path.rpartition("/")[0]: path for path in merged.files if is_mark(path)}
    paths = merged.files if marks else ()
    return {marks[folder] for path in paths for folder in folders_above(path) if marks.get(folder, path) != path}


def _databases_with_side_files(*snapshots: Snapshot) -> set[str]:
    paths = {path for snapshot in snapshots for path in snapshot.files}
    return {database for path in paths if (database := database_of(path, paths))}


def _differ(database: str, one: Snapshot, other: Snapshot) -> bool:
    return any(one.files.get(path) != other.files.get(path) for path in files_with_data(database))
