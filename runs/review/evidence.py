"""What a run's snapshots show about its work. These functions block."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from core.redaction import hide_our_tokens, show_controls
from runs.copies.committing import uncommitted_among
from runs.copies.git import GitFailed, split
from runs.copies.repositories import Repository
from runs.copies.store import SnapshotStore
from runs.copies.trees import Snapshot, is_within
from runs.limits import RUN_LIMITS
from runs.review.comparison import FileChange, compare, patch_within_limit
from runs.review.warnings import Findings

# What tools leave behind of their own accord, which nobody would miss.
_CACHES = ("__pycache__", ".DS_Store", "_cache", ".cache")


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


def findings_of(store: SnapshotStore, folder: Path, base: Snapshot, result: Snapshot, *, start: Snapshot) -> Findings:
    changes = compare(store.path, base.id, result.id)
    altered = [change.renamed_from or change.path for change in changes if change.old]
    were_ignored = set(start.notes.ignored)
    newly_ignored = [path for path in result.notes.ignored if not is_within(path, were_ignored)]
    return Findings(
        has_changes=bool(changes),
        altered=altered,
        uncommitted=_uncommitted(altered, store, folder, base),
        with_markers=_with_markers(store, base, result),
        ignored_and_new=[path for path in newly_ignored if not path.endswith(_CACHES)],
        left_out=base.notes.left_out | result.notes.left_out,
        has_new_commits=result.notes.head not in ("", base.notes.head) and bool(base.notes.head),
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
