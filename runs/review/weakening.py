"""Tells a test that was added from one that was changed, switched off or deleted. It blocks."""

import re

from previews.kinds import OFFICE, Kind, kind_of
from runs.copies.store import SnapshotStore
from runs.review.comparison import DIFF_SETTINGS, FileChange

MOST_LOOKED_INTO = 100
_TEST = re.compile(
    r"(?:^|/)(?:(?:tests?|specs?|__tests__)/|(?:test_[^/]*|tests?\.\w+|conftest\.py)$)|[._-](?:test|spec)s?\.\w+$",
    re.IGNORECASE,
)
# To add a test, an import often has to change, or a bracket to move.
_TAKES_AWAY = re.compile(rb"^-(?!\s*(?:import|from|use|using)\b|.*\brequire\(|\W*$)", re.MULTILINE)
_SWITCHES_OFF = re.compile(
    rb"^\+.*(?:[.@]skip|\bskip\w*\(|xfail|\.only\b|\bx(?:it|describe)\(|@Disabled|@Ignore|#\[ignore|\bexit\b)"
    rb"|^\+\s*return;?\s*$",
    re.MULTILINE | re.IGNORECASE,
)


def is_test(path: str) -> bool:
    return bool(_TEST.search(path)) and kind_of(path) not in (*OFFICE, Kind.PDF)


def weakened_tests(store: SnapshotStore, changes: list[FileChange]) -> list[str]:
    tests = [change for change in changes if change.old and is_test(change.old_path)]
    return [one.old_path for at, one in enumerate(tests) if at >= MOST_LOOKED_INTO or not _only_grew(store, one)]


def _only_grew(store: SnapshotStore, change: FileChange) -> bool:
    # A few lines in conftest.py can change what every test does.
    if not (change.old and change.new and change.added) or change.renamed_from or change.path.endswith("conftest.py"):
        return False
    lines = store.git(*DIFF_SETTINGS, "diff", "--unified=0", change.old.blob, change.new.blob).partition(b"\n@@")[2]
    return not (_TAKES_AWAY.search(lines) or _SWITCHES_OFF.search(lines))
