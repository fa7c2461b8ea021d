"""What a run's snapshots show about its work. These functions block."""

import os
import re
from pathlib import Path

from core.git import split
from core.redaction import hide_our_tokens, show_controls
from runs.copies.databases import database_of
from runs.copies.merging import FOLDERS_SIDE, RUNS_SIDE
from runs.copies.reach import as_on_disk, diff_as_on_disk
from runs.copies.store import SnapshotStore
from runs.copies.trees import Snapshot, is_within
from runs.limits import RUN_LIMITS
from runs.models.parts import ChangedFile, Changes
from runs.review.comparison import DIFF_SETTINGS, FileChange, compare, patch_within_limit
from runs.review.warnings import Evidence
from runs.review.weakening import weakened_tests

_MARKER = "^(<{7} folder|>{7} run)"


def changes_of(store: SnapshotStore, base: Snapshot, result: Snapshot) -> Changes:
    changes = compare(store.path, base.id, result.id)
    diff, left_out = patch_within_limit(store, base.id, result.id)
    limit = f"The diff holds {RUN_LIMITS.diff:,} characters at most, and leaves out the largest files ({left_out:,})."
    return {
        "files": list(map(_listed, changes[: RUN_LIMITS.files])),
        "total": len(changes),
        "diff": hide_our_tokens(show_controls(diff_as_on_disk(diff))),
        "note": limit if left_out else "",
        "is_in_git": bool(base.notes.head),
    }


def evidence_of(store: SnapshotStore, base: Snapshot, result: Snapshot, *, place: Path, start: Snapshot) -> Evidence:
    """`place` is where the agent worked, and `start` is how it found that."""
    changes = compare(store.path, base.id, result.id)
    altered = [change.old_path for change in changes if change.old]
    submodules = sorted({*base.notes.submodules, *result.notes.submodules})
    then = start.notes.stamps
    now = result.notes.stamps
    return Evidence(
        has_changes=bool(changes),
        altered=altered,
        weakened_tests=weakened_tests(store, changes),
        deleted=[change.path for change in changes if not (change.new or database_of(change.path, result.files))],
        uncommitted=base.uncommitted_among(altered),
        in_submodules=[path for path in submodules if any(is_within(one.path, [path]) for one in changes)],
        new_submodules=[path for path in submodules if path not in base.notes.submodules],
        with_both_sides=with_both_sides(store, base, result),
        ignored_and_new=[path for path in now if now[path] and not is_within(path, then)],
        ignored_and_altered=[path for path in then if path in now and now[path] != then[path]],
        ignored_and_gone=[path for path in then if path not in now and not os.path.lexists(place / path)],
        with_new_permissions=_with_new_permissions(start, result),
        mixed=base.notes.mixed,
        left_out=base.notes.left_out | result.notes.left_out,
        was_base_lost=base.notes.is_stand_in,
    )


def with_both_sides(store: SnapshotStore, base: Snapshot, result: Snapshot) -> list[str]:
    """The files in which a clash is still to be seen: by git's markers, or as a second file."""
    search = ("-r", "-z", "--name-only", "--diff-filter=d", f"-G{_MARKER}")
    added_or_removed = split(store.git(*DIFF_SETTINGS, "diff-tree", *search, base.id, result.id))
    with_markers = [
        path
        for path in map(as_on_disk, added_or_removed)
        if re.search(_MARKER.encode(), store.git("cat-file", "blob", result.files[path].blob), re.MULTILINE)
    ]
    sides = [path for path in result.files.keys() - base.files.keys() if path.endswith((FOLDERS_SIDE, RUNS_SIDE))]
    return [*with_markers, *sorted(sides)]


def unchanged_among(paths: list[str], base: Snapshot, result: Snapshot) -> list[str]:
    """The files and folders that were there before, and are just as they were."""
    changed = base.paths_unlike(result)
    known = [path for path in paths if path in base.files or path in base.folders()]
    return [path for path in known if not any(is_within(one, [path]) for one in changed)]


def _with_new_permissions(start: Snapshot, result: Snapshot) -> list[str]:
    """Whether a file can be run is among its changes, so that does not count here."""
    unusual = start.notes.permissions.keys() | result.notes.permissions.keys()
    in_both = sorted(unusual & start.files.keys() & result.files.keys())
    return [path for path in in_both if (start.permissions_of(path) ^ result.permissions_of(path)) & 0o666]


def _listed(change: FileChange) -> ChangedFile:
    listed: ChangedFile = {"path": change.name, "kind": change.kind}
    if change.renamed_from:
        listed["from"] = change.old_name
    return listed
