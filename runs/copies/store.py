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
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, ParamSpec, TypeVar
from uuid import UUID
from weakref import WeakValueDictionary

from django.conf import settings

from core.errors import WriteFailed, WrongState
from core.git import NO_OPERATOR_SETTINGS, GitFailed, git, ignored_among, joined, line, split
from core.text import digest_of
from runs.copies.ignored import ALWAYS_IGNORED, LOCK_FILES, stamps_of
from runs.copies.reach import Reach, as_in_a_tree
from runs.copies.survey import Extent, FolderTooLarge, Others, Survey
from runs.copies.trees import EMPTY_MARK, MARK_ENTRY, PLAIN, Entry, Notes, Snapshot, files_in
from runs.copies.uncompressed import is_compressed_already, store_ahead_of_git
from runs.repositories.repository import Repository, submodules_in, tracked_in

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
_NO_COMPRESSION = ("-c", "core.looseCompression=0")
# With one date for all, a snapshot of what has not changed takes no further space.
_ONE_DATE = dict.fromkeys(("GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"), "@1000000000 +0000")
# git fails if a file shrinks while it is being read, as one does that is being saved.
TRIES_AT_A_SNAPSHOT = 4
# The folder in a store that has the large files which were last looked at.
UNPACKED = "unpacked"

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

        try:
            return await asyncio.wrap_future(self._worker.submit(function, *args, **kwargs))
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
        env = NO_OPERATOR_SETTINGS | _ONE_DATE | {name: str(path) for name, path in places.items() if path}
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

    def survey_folder(self, reach: Reach, extent: Extent) -> tuple[Survey, Repository | None]:
        """It raises `FolderTooLarge` in seconds, since it reads no file."""
        self._create()
        repository = Repository.of(reach.folder)
        rules = "".join(f"{name}\n" for name in (*ALWAYS_IGNORED, *LOCK_FILES)).encode()
        (self.path / "info/exclude").write_bytes(rules + (repository.ignore_rules() if repository else b""))
        if not repository:
            return self._survey(reach, extent, top=reach.top), None
        tracked = tracked_in(reach.folder, also_above=bool(reach.height))
        return self._survey(reach, extent, top=repository.top, tracked=tracked), repository

    def of_folder(self, reach: Reach, extent: Extent, *, with_status: bool = False) -> Snapshot:
        """The operator's folder as it is now, or another work tree of its repository.

        To tell what is uncommitted, git runs the filters that the repository's settings name. So `with_status` is not
        for a folder in which an agent has just worked.
        """
        index = self._index_for(reach)

        def take() -> Snapshot:
            survey, repository = self.survey_folder(reach, extent)
            notes = self._notes(reach, survey, top=repository.top if repository else reach.top)
            if repository:
                status = list(repository.status()) if with_status else None
                notes = replace(notes, head=repository.head(), branch=repository.current_branch(), uncommitted=status)
            return self.with_tree(self._tree(reach, survey, index), notes)

        return self._with_retries(take, index)

    def of_folder_at_any_size(self, reach: Reach, known: Collection[str], *, with_status: bool = False) -> Snapshot:
        """For a run that has begun. If the folder has grown past the limits since, only the known files count."""
        try:
            return self.of_folder(reach, Extent(known), with_status=with_status)
        except FolderTooLarge:
            return self.of_folder(reach, Extent(known, Others.NONE), with_status=with_status)

    def of_copy(self, reach: Reach, extent: Extent, *, top: Path, index: Path) -> Snapshot:
        """`top` is where the copy's ignore rules begin. Nothing is asked of the copy's own repository."""

        def take() -> Snapshot:
            survey = self._survey(reach, extent, top=top)
            return self.with_tree(self._tree(reach, survey, index), self._notes(reach, survey, top=top))

        return self._with_retries(take, index)

    def changed(self, snapshot: Snapshot, changes: Mapping[str, Entry | None]) -> Snapshot:
        """The same snapshot with these files set, or for `None` removed."""
        if not changes:
            return snapshot
        with self.scratch_index() as index:
            self.git("read-tree", snapshot.id, index=index)
            self._stage({as_in_a_tree(path): entry for path, entry in changes.items()}, index)
            return self.with_tree(line(self.git("write-tree", index=index)), snapshot.notes)

    def with_content(self, snapshot: Snapshot, path: str, content: bytes) -> Snapshot:
        mode = snapshot.files[path].mode if path in snapshot.files else PLAIN
        blob = line(self.git("hash-object", "-w", "--stdin", given=content))
        return self.changed(snapshot, {path: Entry(mode, blob)})

    def with_notes(self, snapshot: Snapshot, notes: Notes) -> Snapshot:
        return self.with_tree(f"{snapshot.id}^{{tree}}", notes)

    def with_tree(self, tree: str, notes: Notes) -> Snapshot:
        """A snapshot is a commit without parents, whose message holds the notes."""
        snapshot_id = line(self.git("commit-tree", tree, given=json.dumps(vars(notes)).encode()))
        self.git("update-ref", self._ref(snapshot_id), snapshot_id)
        return self._read.setdefault(snapshot_id, Snapshot(snapshot_id, self._files(tree), notes))

    def write_out(self, snapshot: Snapshot, *, into: Reach, index: Path, are_some_there: bool) -> None:
        """The index then knows each file, so that the next snapshot reads none. A file that is right already stays."""
        self._stage({into.from_top(path): entry for path, entry in snapshot.files.items()}, index)
        if are_some_there:
            self.git("update-index", "-q", "--ignore-missing", "--refresh", work_tree=into.top, index=index)
        self.git("checkout-index", "--all", "--force", "--index", work_tree=into.top, index=index)

    def write_files(self, files: Mapping[str, Entry], *, into: Reach) -> None:
        """Whatever is in their way is replaced."""
        with self.scratch_index() as index:
            self._stage({into.from_top(path): entry for path, entry in files.items()}, index)
            self.git("checkout-index", "--all", "--force", work_tree=into.top, index=index)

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
        for index in self.path.glob("index-*"):
            index.unlink()
        shutil.rmtree(self.path / UNPACKED, ignore_errors=True)
        # This only deletes, so it works on a full disk. What the index names is kept.
        self.git("prune", "--expire=now")
        has_packs = any(self.path.glob("objects/pack/*.pack"))
        if has_packs and shutil.disk_usage(self.path).free > 2 * self._size_of_objects():
            self.git("repack", "--quiet", "-a", "-d")

    @contextmanager
    def scratch_index(self) -> Iterator[Path]:
        with TemporaryDirectory(dir=self.path) as folder:
            yield Path(folder, "index")

    def _index_for(self, reach: Reach) -> Path:
        is_own_folder = self.path == SnapshotStore.of(reach.folder).path and not reach.height
        return self.path / ("index" if is_own_folder else f"index-{digest_of([str(reach.folder), reach.height])}")

    def _size_of_objects(self) -> int:
        return sum(file.stat().st_size for file in self.path.glob("objects/*/*"))

    def _with_retries(self, take: Callable[[], Snapshot], index: Path) -> Snapshot:
        for tried in range(1, TRIES_AT_A_SNAPSHOT):
            # A git that was killed leaves its lock behind.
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

    def _survey(self, reach: Reach, extent: Extent, *, top: Path, tracked: Iterable[str] = ()) -> Survey:
        root = reach.folder
        # From a link, `..` would lead somewhere else.
        if not root.is_dir() or (reach.height and root.resolve() != root):
            raise WrongState(f"The folder {root} is gone; put it back, then try again.")
        below = "" if root == top else f"{root.relative_to(top)}/"
        asking = partial(self.git, "check-ignore", "--no-index", work_tree=top)
        return Survey(reach, extent, ignored_among=partial(ignored_among, asking=asking, below=below), tracked=tracked)

    def _notes(self, reach: Reach, survey: Survey, *, top: Path) -> Notes:
        return Notes(
            ignored=survey.ignored,
            left_out=survey.left_out,
            permissions=survey.permissions,
            other_permissions=survey.other_permissions(),
            stamps=stamps_of(reach.folder, survey.ignored, but=survey.files),
            repositories=survey.repositories,
            submodules=[os.path.relpath(top / path, reach.folder) for path in submodules_in(top).values()],
        )

    def _tree(self, reach: Reach, survey: Survey, index: Path) -> str:
        """The index remembers each file's size and time, so that only the files that changed are read.

        Every git that writes it must see the files. Otherwise one that was saved twice within a second, at the same
        size, would count as unchanged from then on.
        """
        there = partial(self.git, work_tree=reach.top, index=index)
        files = set(map(reach.from_top, survey.files))
        indexed = set(split(there("ls-files", "-z")))
        marks = {reach.from_top(f"{folder}/{EMPTY_MARK}"): MARK_ENTRY for folder in survey.empty_folders}
        self._stage({**dict.fromkeys(indexed - files), **marks}, index, reach.top)
        packed = set(filter(is_compressed_already, files))
        store_ahead_of_git((reach.top / path for path in packed - indexed), objects=self.path / "objects")
        for paths, settings_for_them in ((files - packed, ()), (packed, _NO_COMPRESSION)):
            if paths:
                update = ("update-index", "--add", "--remove", "--replace", "-z", "--stdin")
                there(*_NO_PACKS, *settings_for_them, *update, given=joined(sorted(paths)))
        tree = line(there("write-tree"))
        if not reach.height:
            return tree
        from_folder = {as_in_a_tree(reach.from_folder(path)): entry for path, entry in self._files(tree).items()}
        with self.scratch_index() as scratch:
            self._stage(from_folder, scratch)
            return line(self.git("write-tree", index=scratch))

    def _stage(self, changes: Mapping[str, Entry | None], index: Path, work_tree: Path | None = None) -> None:
        removals = [f"0 {'0' * 40}\t{path}" for path, entry in changes.items() if not entry]
        additions = [f"{entry.mode} {entry.blob}\t{path}" for path, entry in changes.items() if entry]
        if changes:
            given = joined(removals + additions)
            self.git("update-index", "-z", "--index-info", given=given, index=index, work_tree=work_tree)

    def _files(self, tree: str) -> dict[str, Entry]:
        return files_in(self.git("ls-tree", "-r", "-z", tree))

    def _ref(self, snapshot_id: str) -> str:
        return f"refs/runs/{self._owner}/{snapshot_id}"
