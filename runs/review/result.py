"""The files as a run left them. They can be read for as long as the run is stored."""

import os
from abc import abstractmethod
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryFile
from typing import IO, BinaryIO

from core.errors import NotFound
from core.git import GitFailed, split
from core.payloads import LONGEST_PATH
from previews.sources import MemorySource, Source
from runs.copies.reach import as_in_a_tree
from runs.copies.store import UNPACKED, SnapshotStore
from runs.copies.trees import EXECUTABLE, MARK_ENTRY, PLAIN, Entry, is_mark
from runs.demo import SAMPLE_FILES
from runs.models import Run
from runs.models.parts import SnapshotIds
from runs.review.comparison import DIFF_SETTINGS, FileChange, compare

NO_SUCH_FILE = "The run left no file at that path; its changes list the ones that it made."
LOST = "This run's snapshots are gone from the state folder, so its files cannot be shown."
# A player asks for a film anew at each seek, so the last few files of this size stay unpacked.
LEAST_KEPT_UNPACKED = 8 * 2**20
MOST_KEPT_UNPACKED = 3
# The run's other snapshots, by the word that stands for each in an address.
VERSIONS = {"before": "base", "reviewed": "reviewed", "agents": "agents", "whole": "whole"}


class RunResult(Source):
    @abstractmethod
    def changes(self) -> list[FileChange]: ...

    @abstractmethod
    def patch(self, change: FileChange) -> bytes:
        """That file's unified diff."""

    def changes_since_review(self) -> list[FileChange] | None:
        """`None` unless the work has been sent back."""
        return None

    def is_readable(self) -> bool:
        """It is not if its snapshots have been lost."""
        return True


class SnapshotFiles(Source):
    def __init__(self, key: str, store: SnapshotStore, snapshot_id: str) -> None:
        self.key = key
        self._store = store
        self._snapshot_id = snapshot_id
        self._found: dict[str, tuple[str, int]] = {}

    def size(self, path: str) -> int:
        return self._blob(path)[1]

    def version(self, path: str) -> str:
        return self._blob(path)[0]

    def open(self, path: str) -> BinaryIO:
        blob, size = self._blob(path)
        if size >= LEAST_KEPT_UNPACKED:
            return self._unpacked(blob)
        file = TemporaryFile(dir=self._store.path)  # noqa: SIM115
        self._git("cat-file", "blob", blob, into=file)
        file.seek(0)
        return file

    def _unpacked(self, blob: str) -> BinaryIO:
        folder = self._store.path / UNPACKED
        with suppress(FileNotFoundError):
            return (folder / blob).open("rb")
        folder.mkdir(exist_ok=True)
        with suppress(FileNotFoundError):
            for old in sorted(folder.iterdir(), key=os.path.getmtime, reverse=True)[MOST_KEPT_UNPACKED - 1 :]:
                old.unlink()
        # It gets its name only once it is whole.
        with NamedTemporaryFile(dir=self._store.path) as file:
            self._git("cat-file", "blob", blob, into=file)
            with suppress(OSError):
                os.link(file.name, folder / blob)
            return Path(file.name).open("rb")

    def _git(self, *arguments: str, into: IO[bytes] | None = None) -> bytes:
        try:
            return self._store.git(*arguments, into=into)
        except GitFailed:
            raise NotFound(LOST) from None

    def _blob(self, path: str) -> tuple[str, int]:
        """A link is no file: it could lead anywhere."""
        if path not in self._found:
            name = as_in_a_tree(path) if len(path) <= LONGEST_PATH else ""
            if "\0" in name or is_mark(name) or {"", ".", ".."} & set(name.split("/")):
                raise NotFound(NO_SUCH_FILE)
            rows = split(self._git("--literal-pathspecs", "ls-tree", "-z", "-l", self._snapshot_id, "--", name))
            if not rows or not rows[0].startswith((PLAIN, EXECUTABLE)):
                raise NotFound(NO_SUCH_FILE)
            _, _, blob, size = rows[0].partition("\t")[0].split()
            self._found[path] = blob, int(size)
        return self._found[path]


class _Snapshots(SnapshotFiles, RunResult):
    def __init__(self, run: Run, ids: SnapshotIds) -> None:
        super().__init__(str(run.id), SnapshotStore.of(Path(run.workspace)), ids.result)
        self._ids = ids

    def is_readable(self) -> bool:
        try:
            self._git("rev-parse", f"{self._ids.base}^{{tree}}", f"{self._ids.result}^{{tree}}")
        except NotFound:
            return False
        return True

    def changes(self) -> list[FileChange]:
        return self._between(self._ids.base, self._ids.result)

    def changes_since_review(self) -> list[FileChange] | None:
        ids = self._ids
        if not ids.reviewed:
            return None
        # The operator's own edits may have been brought into the copy since, and those are no news.
        runs_own = {one.path for one in (*self.changes(), *self._between(ids.reviewed_base, ids.reviewed))}
        return [one for one in self._between(ids.reviewed, ids.result) if runs_own & {one.path, one.renamed_from}]

    def patch(self, change: FileChange) -> bytes:
        old = change.old or MARK_ENTRY
        new = change.new or MARK_ENTRY
        return self._git(*DIFF_SETTINGS, "diff", old.blob, new.blob)

    def _between(self, old_id: str, new_id: str) -> list[FileChange]:
        try:
            return compare(self._store.path, old_id, new_id)
        except GitFailed:
            raise NotFound(LOST) from None


class _Sample(MemorySource, RunResult):
    """In the demo, every file is new."""

    def changes(self) -> list[FileChange]:
        return [
            FileChange(path, "added", None, Entry(PLAIN, self.version(path)), added=text.count(b"\n"), removed=0)
            for path, text in self.files.items()
        ]

    def patch(self, change: FileChange) -> bytes:
        rows = self._content(change.path).splitlines(keepends=True)
        return b"@@ -0,0 +1,%d @@\n+%b" % (len(rows), b"+".join(rows))


def result_of(run: Run) -> RunResult | None:
    """`None` while the agent works, and for a run whose folder has no snapshots."""
    if run.id in SAMPLE_FILES:
        return _Sample(str(run.id), {path: text.encode() for path, text in SAMPLE_FILES[run.id].items()})
    if run.snapshots and run.snapshots.result and SnapshotStore.of(Path(run.workspace)).path.exists():
        return _Snapshots(run, run.snapshots)
    return None


def version_of(run: Run, version: str) -> Source:
    """One of `VERSIONS`. It has no files if the run has no such snapshot."""
    key = f"{run.id}-{version}"
    if snapshot_id := getattr(run.snapshots, VERSIONS[version], ""):
        return SnapshotFiles(key, SnapshotStore.of(Path(run.workspace)), snapshot_id)
    return MemorySource(key, {})
