"""A folder's snapshots, in a private git repository in the state folder. The folder itself need not be in git."""

import asyncio
import hashlib
import json
import os
import shutil
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, ParamSpec, TypeVar
from uuid import UUID
from weakref import WeakValueDictionary

from django.conf import settings

from core.errors import WriteFailed, WrongState
from core.git import NO_OPERATOR_SETTINGS, GitFailed, git, ignored_among, joined, line, split
from runs.copies.ignored import ALWAYS_IGNORED, stamps_of
from runs.copies.repositories import Repository, tracked_in
from runs.copies.survey import Extent, FolderTooLarge, Others, Survey
from runs.copies.trees import EMPTY_MARK, MARK_ENTRY, Entry, Notes, Snapshot, files_in

P = ParamSpec("P")
T = TypeVar("T")

# Whatever a folder's `.gitattributes` say, bytes stay as they are, and a merge is git's plain one.
_ATTRIBUTES = "* -text -filter -ident -working-tree-encoding !eol !merge !diff !conflict-marker-size\n"
_CONFIG = f"""
[core]
    compression = 1
    excludesFile = {os.devnull}
    fsync = objects,reference
    fsyncMethod = batch
    precomposeUnicode = false
    protectNTFS = false
    quotePath = false
[checkout]
    workers = 0
[merge]
    directoryRenames = false
[user]
    name = Mission Control
    email = mission-control@localhost
"""

# git has noted whether the state folder's disk ignores letter case. In a snapshot, every spelling is its own name.
_EXACT_NAMES = ("-c", "core.ignoreCase=false")
# git would put a very large file in a pack, from which its space cannot be freed without writing the pack again.
_NO_PACKS = ("-c", "core.bigFileThreshold=1024g")
# git fails if a file shrinks while it is being read, as one does that is being saved.
TRIES_AT_A_SNAPSHOT = 4

_workers: WeakValueDictionary[Path, ThreadPoolExecutor] = WeakValueDictionary()


def stores_folder() -> Path:
    return settings.STATE_DIR / "snapshots"


class SnapshotsLost(WrongState):
    def __init__(self) -> None:
        super().__init__("This run's snapshots are gone from the state folder, so it cannot be taken back.")


class SnapshotStore:
    """Its methods block. Call those that write through `do`; those that only read are safe from any thread."""

    def __init__(self, path: Path, owner: UUID | None = None) -> None:
        """The snapshots that it takes are kept for the run `owner`."""
        self.path = path
        self._owner = owner
        self._read: dict[str, Snapshot] = {}
        self._worker: ThreadPoolExecutor | None = None

    @classmethod
    def of(cls, folder: Path, owner: UUID | None = None) -> "SnapshotStore":
        return cls(stores_folder() / hashlib.sha256(bytes(folder)).hexdigest()[:16], owner)

    async def do(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Each store has one thread, so work whose caller was cancelled is still over before the next begins."""
        self._worker = _workers.setdefault(self.path, ThreadPoolExecutor(1, thread_name_prefix="snapshots"))

        def work() -> T:
            # A git that was killed leaves its lock behind.
            (self.path / "index.lock").unlink(missing_ok=True)
            return function(*args, **kwargs)

        try:
            return await asyncio.wrap_future(self._worker.submit(work))
        except OSError as error:
            raise WriteFailed(f"The files could not be used ({error}); fix that, then try again.") from None

    def git(
        self,
        *arguments: str | Path,
        given: bytes = b"",
        work_tree: Path | None = None,
        index: Path | None = None,
        accepted: tuple[int, ...] = (0,),
        into: IO[bytes] | None = None,
    ) -> bytes:
        places = {"GIT_DIR": self.path, "GIT_WORK_TREE": work_tree, "GIT_INDEX_FILE": index}
        env = NO_OPERATOR_SETTINGS | {name: str(path) for name, path in places.items() if path}
        exact = () if arguments[0] == "check-ignore" else _EXACT_NAMES
        return git(*exact, *arguments, cwd=work_tree or self.path, given=given, env=env, accepted=accepted, into=into)

    def __getitem__(self, snapshot_id: str) -> Snapshot:
        if snapshot_id not in self._read:
            try:
                message = self.git("cat-file", "commit", snapshot_id).partition(b"\n\n")[2]
                self._read[snapshot_id] = Snapshot(snapshot_id, self._files(snapshot_id), Notes(**json.loads(message)))
            except GitFailed:
                raise SnapshotsLost from None
        return self._read[snapshot_id]

    def holds(self, snapshot_id: str) -> bool:
        with suppress(SnapshotsLost):
            return bool(self[snapshot_id])
        return False

    def survey_folder(self, folder: Path, extent: Extent) -> tuple[Survey, Repository | None]:
        """It raises `FolderTooLarge` in seconds, since it reads no file."""
        self._create()
        repository = Repository.of(folder)
        rules = "".join(f"{name}\n" for name in ALWAYS_IGNORED).encode()
        (self.path / "info/exclude").write_bytes(rules + (repository.ignore_rules() if repository else b""))
        if repository:
            return self._survey(folder, extent, top=repository.top, tracked=tracked_in(folder)), repository
        return self._survey(folder, extent, top=folder), None

    def of_folder(self, folder: Path, extent: Extent) -> Snapshot:
        """The operator's folder as it is now."""

        def take() -> Snapshot:
            survey, repository = self.survey_folder(folder, extent)
            return self._take(folder, survey, self.path / "index", head=repository.head() if repository else "")

        return self._with_retries(take, self.path / "index")

    def of_folder_at_any_size(self, folder: Path, known: Collection[str]) -> Snapshot:
        """For a run that has begun. If the folder has grown past the limits since, only the known files count."""
        try:
            return self.of_folder(folder, Extent(known))
        except FolderTooLarge:
            return self.of_folder(folder, Extent(known, Others.NONE))

    def of_copy(self, copy: Path, extent: Extent, *, top: Path, index: Path) -> Snapshot:
        """`top` is where the copy's ignore rules begin. Nothing is asked of the copy's own repository."""
        return self._with_retries(lambda: self._take(copy, self._survey(copy, extent, top=top), index), index)

    def changed(self, snapshot: Snapshot, changes: Mapping[str, Entry | None]) -> Snapshot:
        """The same snapshot with these files set, or for `None` removed."""
        if not changes:
            return snapshot
        with self.scratch_index() as index:
            self.git("read-tree", snapshot.id, index=index)
            self.stage(changes, index)
            return self.with_tree(line(self.git("write-tree", index=index)), snapshot.notes)

    def with_notes(self, snapshot: Snapshot, notes: Notes) -> Snapshot:
        return self.with_tree(f"{snapshot.id}^{{tree}}", notes)

    def with_tree(self, tree: str, notes: Notes) -> Snapshot:
        """A snapshot is a commit without parents, whose message holds the notes."""
        snapshot_id = line(self.git("commit-tree", tree, given=json.dumps(asdict(notes)).encode()))
        self.git("update-ref", self._ref(snapshot_id), snapshot_id)
        return self._read.setdefault(snapshot_id, Snapshot(snapshot_id, self._files(tree), notes))

    def stage(self, changes: Mapping[str, Entry | None], index: Path, work_tree: Path | None = None) -> None:
        removals = [f"0 {'0' * 40}\t{path}" for path, entry in changes.items() if not entry]
        additions = [f"{entry.mode} {entry.blob}\t{path}" for path, entry in changes.items() if entry]
        if changes:
            given = joined(removals + additions)
            self.git("update-index", "-z", "--index-info", given=given, index=index, work_tree=work_tree)

    def write_out(self, index: Path, *, into: Path) -> None:
        self.git("checkout-index", "--all", "--index", work_tree=into, index=index)

    def write_files(self, files: Mapping[str, Entry], *, into: Path) -> None:
        """Whatever is in their way is replaced."""
        with self.scratch_index() as index:
            self.stage(files, index)
            self.git("checkout-index", "--all", "--force", work_tree=into, index=index)

    def let_go(self, *, keeping: Iterable[str] = ()) -> None:
        """Stop keeping the owner's snapshots. `compact` then frees their space."""
        if self.path.exists():
            refs = self.git("for-each-ref", "--format=%(refname)", f"refs/runs/{self._owner}").decode().split()
            doomed = set(refs) - {self._ref(snapshot_id) for snapshot_id in keeping}
            self.git("update-ref", "--stdin", given="".join(f"delete {ref}\n" for ref in doomed).encode())

    def compact(self) -> None:
        """Drop what no run's snapshot holds, and the whole store if that is all of it."""
        if not (self.path / "info/attributes").exists() or not self.git("for-each-ref", "--count=1", "refs/runs"):
            shutil.rmtree(self.path, ignore_errors=True)
            return
        self.git("update-ref", "--stdin", given=b"delete refs/heads/folder\ndelete refs/heads/run\n")
        # This only deletes, so it works on a full disk. What the index names is kept.
        self.git("prune", "--expire=now")
        has_packs = any(self.path.glob("objects/pack/*.pack"))
        if has_packs and shutil.disk_usage(self.path).free > 2 * self._size_of_objects():
            self.git("repack", "--quiet", "-a", "-d")

    @contextmanager
    def scratch_index(self) -> Iterator[Path]:
        with TemporaryDirectory(dir=self.path) as folder:
            yield Path(folder, "index")

    def _size_of_objects(self) -> int:
        return sum(file.stat().st_size for file in self.path.glob("objects/*/*"))

    def _with_retries(self, take: Callable[[], Snapshot], index: Path) -> Snapshot:
        for tried in range(1, TRIES_AT_A_SNAPSHOT):
            index.with_suffix(".lock").unlink(missing_ok=True)
            with suppress(GitFailed):
                return take()
            # The index may be what is wrong: it can name files that the store has lost.
            index.unlink(missing_ok=True)
            time.sleep(0.1 * tried)
        index.with_suffix(".lock").unlink(missing_ok=True)
        return take()

    def _create(self) -> None:
        # This file is written last, so a store that a crash left half made is made again.
        if not (attributes := self.path / "info/attributes").exists():
            shutil.rmtree(self.path, ignore_errors=True)
            attributes.parent.mkdir(parents=True)
            self.git("init", "--quiet", "--bare", "--template=", "--object-format=sha1")
            with (self.path / "config").open("a") as config:
                config.write(_CONFIG)
            self.git("update-ref", "refs/empty", line(self.git("hash-object", "-w", "--stdin")))
            (written := attributes.with_suffix(".new")).write_text(_ATTRIBUTES)
            written.rename(attributes)

    def _survey(self, root: Path, extent: Extent, *, top: Path, tracked: Iterable[str] = ()) -> Survey:
        if not root.is_dir():
            raise WrongState(f"The folder {root} is gone; put it back, then try again.")
        below = "" if root == top else f"{root.relative_to(top)}/"
        asking = partial(self.git, "check-ignore", "--no-index", work_tree=top)
        return Survey(root, extent, ignored_among=partial(ignored_among, asking=asking, below=below), tracked=tracked)

    def _take(self, root: Path, survey: Survey, index: Path, head: str = "") -> Snapshot:
        """The index remembers each file's size and time, so that only the files that changed are read.

        Every git that writes it must see the files. Otherwise one that was saved twice within a second, at the same
        size, would count as unchanged from then on.
        """
        gone = set(split(self.git("ls-files", "-z", index=index))) - survey.files
        marks = {f"{folder}/{EMPTY_MARK}": MARK_ENTRY for folder in survey.empty_folders}
        self.stage({**dict.fromkeys(gone), **marks}, index, root)
        update = (*_NO_PACKS, "update-index", "--add", "--remove", "--replace", "-z", "--stdin")
        self.git(*update, given=joined(sorted(survey.files)), work_tree=root, index=index)
        stamps = stamps_of(root, survey.ignored, but=survey.files)
        notes = Notes(
            ignored=survey.ignored,
            left_out=survey.left_out,
            permissions=survey.permissions,
            other_permissions=survey.other_permissions(),
            head=head,
            stamps=stamps,
        )
        return self.with_tree(line(self.git("write-tree", index=index, work_tree=root)), notes)

    def _files(self, tree: str) -> dict[str, Entry]:
        return files_in(self.git("ls-tree", "-r", "-z", tree))

    def _ref(self, snapshot_id: str) -> str:
        return f"refs/runs/{self._owner}/{snapshot_id}"
