"""What a run's snapshots show about its work. These functions block."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from core.git import GitFailed, split
from core.redaction import hide_our_tokens, show_controls
from runs.copies.committing import uncommitted_among
from runs.copies.repositories import Repository
from runs.copies.store import SnapshotStore
from runs.copies.trees import Snapshot, is_within
from runs.limits import RUN_LIMITS
from runs.review.comparison import FileChange, compare, patch_within_limit
from runs.review.warnings import Findings

# git gives one side of a clash such a name, where markers cannot show it.
SIDES = ("~folder", "~run")


def changes_of(store: SnapshotStore, base: Snapshot, result: Snapshot) -> dict[str, Any]:
    """As `Run.changes` holds it."""
    changes = compare(store.path, base.id, result.id)
    diff, left_out = patch_within_limit(store, base.id, result.id)
    limit = f"The diff holds {RUN_LIMITS.diff:,} characters at most, and leaves out the largest files ({left_out:,})."
    return {
        "files": list(map(_listed, changes[: RUN_LIMITS.files])),
        "total": len(changes),
        "diff": hide_our_tokens(show_controls(diff)),
        "note": limit if left_out else "",
        "is_in_git": bool(base.notes.head),
    }


def findings_of(
    store: SnapshotStore, folder: Path, base: Snapshot, result: Snapshot, *, place: Path, start: Snapshot
) -> Findings:
    """`place` is where the agent worked, and `start` is how it found that."""
    changes = compare(store.path, base.id, result.id)
    altered = [change.renamed_from or change.path for change in changes if change.old]
    then, now = start.notes.stamps, result.notes.stamps
    sides = [change.path for change in changes if not change.old and change.path.endswith(SIDES)]
    return Findings(
        has_changes=bool(changes),
        altered=altered,
        deleted=[change.path for change in changes if not change.new],
        uncommitted=_uncommitted(altered, store, folder, base),
        with_markers=[*_with_markers(store, base, result), *sides],
        ignored_and_new=[path for path in now if now[path] and not is_within(path, then)],
        ignored_and_altered=[path for path in then if path in now and now[path] != then[path]],
        ignored_and_gone=[path for path in then if path not in now and not os.path.lexists(place / path)],
        mixed=base.notes.mixed,
        left_out=base.notes.left_out | result.notes.left_out,
        has_new_commits=start.notes.head not in ("", result.notes.head),
    )


def _listed(change: FileChange) -> dict[str, str]:
    return {"path": change.name, "kind": change.kind} | ({"from": change.old_name} if change.renamed_from else {})


def _uncommitted(paths: list[str], store: SnapshotStore, folder: Path, base: Snapshot) -> list[str]:
    with suppress(GitFailed):
        if paths and base.notes.head and (repository := Repository.of(folder)):
            return uncommitted_among(paths, base, repository.files_at(base.notes.head), store)
    return []


def _with_markers(store: SnapshotStore, base: Snapshot, result: Snapshot) -> list[str]:
    search = ("-r", "-z", "--name-only", "--diff-filter=d", "--pickaxe-regex", "-S^(<{7} folder|>{7} run)")
    return split(store.git("diff-tree", *search, base.id, result.id))
