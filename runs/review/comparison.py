"""Which files differ between two snapshots."""

import hashlib
import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryFile

from core.git import split
from core.redaction import show_controls
from runs.copies.reach import as_on_disk
from runs.copies.store import SnapshotStore
from runs.copies.trees import EMPTY_MARK, LINK, Entry
from runs.limits import RUN_LIMITS

_KINDS = {"A": "added", "D": "deleted", "R": "renamed"}
# git treats a larger file as one that is not text, and does not compare its lines.
DIFF_SETTINGS = ("-c", f"core.bigFileThreshold={RUN_LIMITS.compared_bytes}")
_COMPARE = (*DIFF_SETTINGS, "diff-tree", "-r", "--find-renames")
_WITHOUT_MARKS = ("--", f":(exclude,glob)**/{EMPTY_MARK}")


@dataclass(frozen=True)
class FileChange:
    path: str
    kind: str
    old: Entry | None
    new: Entry | None
    # Lines. Both are `None` where the file is not text.
    added: int | None
    removed: int | None
    renamed_from: str = ""

    @property
    def name(self) -> str:
        return show_controls(self.path)

    @property
    def old_path(self) -> str:
        return self.renamed_from or self.path

    @property
    def is_edited(self) -> bool:
        """Whether it was a file, and is now one with other content."""
        old, new = self.old, self.new
        return bool(old and new and old.blob != new.blob and LINK not in (old.mode, new.mode))

    @property
    def old_name(self) -> str:
        return show_controls(self.renamed_from)

    @property
    def version(self) -> str:
        """It changes with the content, which in an address is what makes an open fold load it again."""
        return "".join(side.blob[:6] for side in (self.old, self.new) if side)

    @property
    def key(self) -> str:
        """Stands for the path in URLs and ids, since a path can hold any byte."""
        return hashlib.sha256(os.fsencode(self.path)).hexdigest()[:12]


# An open review is fetched again at every live update, and snapshots never change.
@lru_cache(maxsize=8)
def compare(store_path: Path, old_id: str, new_id: str) -> list[FileChange]:
    return changes_between(old_id, new_id, asking=SnapshotStore(store_path).git)


def changes_between(old_id: str, new_id: str, *, asking: Callable[..., bytes]) -> list[FileChange]:
    """`asking` is git in the repository that holds these two commits."""
    output = asking(*_COMPARE, "-z", "--raw", "--numstat", old_id, new_id, *_WITHOUT_MARKS)
    words = split(output)[::-1]
    found = []
    # First comes a record of each file's modes, blobs and paths, and then one of its counts, in the same order.
    while words and words[-1].startswith(":"):
        old_mode, new_mode, old_blob, new_blob, status = words.pop()[1:].split()
        renamed_from = as_on_disk(words.pop()) if status.startswith("R") else ""
        old = Entry(old_mode, old_blob) if int(old_mode) else None
        new = Entry(new_mode, new_blob) if int(new_mode) else None
        found.append((as_on_disk(words.pop()), _KINDS.get(status[0], "changed"), old, new, renamed_from))
    changes = []
    for path, kind, old, new, renamed_from in found:
        added, removed = (int(count) if count.isdigit() else None for count in words.pop().split("\t")[:2])
        if renamed_from:
            del words[-2:]
        changes.append(FileChange(path, kind, old, new, added, removed, renamed_from))
    return sorted(changes, key=lambda change: change.path)


def patch_within_limit(store: SnapshotStore, old_id: str, new_id: str) -> tuple[str, int]:
    """The whole diff, and how many files were left out of it. The largest go first, so none pushes another out."""
    with TemporaryFile(dir=store.path) as patch:
        store.git(*_COMPARE, "--patch", old_id, new_id, *_WITHOUT_MARKS, into=patch)
        patch.seek(0)
        starts = []
        end = 0
        for row in patch:
            if row.startswith(b"diff --git "):
                starts.append(end)
            end += len(row)
        parts = sorted((stop - start, start) for start, stop in zip(starts, [*starts[1:], end], strict=False))
        room = RUN_LIMITS.diff
        kept = {}
        for size, start in parts:
            room -= size
            if room >= 0:
                patch.seek(start)
                kept[start] = patch.read(size)
    return b"".join(kept[start] for start in sorted(kept)).decode(errors="replace"), len(parts) - len(kept)
