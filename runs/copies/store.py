"""A folder's snapshots, in a private git repository in the state folder. The folder itself need not be in git."""

import asyncio
import hashlib
import json
import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, ParamSpec, TypeVar
from uuid import UUID
from weakref import WeakValueDictionary

from django.conf import settings

from core.errors import WriteFailed, WrongState
from core.git import NO_OPERATOR_SETTINGS, git, ignored_among, joined, line, split
from runs.copies.ignored import ALWAYS_IGNORED, stamps_of
from runs.copies.repositories import Repository, tracked_in
from runs.copies.survey import Survey
from runs.copies.trees import EMPTY_MARK, MARK_ENTRY, Entry, Notes, Snapshot, files_in, folders_above, is_mark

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

_workers: WeakValueDictionary[Path, ThreadPoolExecutor] = WeakValueDictionary()


def stores_folder() -> Path:
    return settings.STATE_DIR / "snapshots"


@dataclass(frozen=True)
class Merge:
    # Where there are clashes, it holds both sides between git's conflict markers.
    merged: Snapshot
    clashes: list[str]


class SnapshotStore:
    """Its methods block. Call those that write through `do`; those that only read are safe from any thread."""

    def __init__(self, path: Path, owner: UUID | None = None) -> None:
        """The snapshots that it takes are kept for the run `owner`."""
        self.path, self._owner = path, owner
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
        return git(*arguments, cwd=work_tree or self.path, given=given, env=env, accepted=accepted, into=into)

    def __getitem__(self, snapshot_id: str) -> Snapshot:
        if snapshot_id not in self._read:
            notes = Notes(**json.loads(self.git("cat-file", "commit", snapshot_id).partition(b"\n\n")[2]))
            self._read[snapshot_id] = Snapshot(snapshot_id, self._files(snapshot_id), notes)
        return self._read[snapshot_id]

    def survey_folder(self, folder: Path, *, also: Iterable[str] = ()) -> tuple[Survey, Repository | None]:
        """It raises `FolderTooLarge` in seconds, since it reads no file."""
        self._create()
        repository = Repository.of(folder)
        rules = "".join(f"{name}\n" for name in ALWAYS_IGNORED).encode()
        (self.path / "info/exclude").write_bytes(rules + (repository.ignore_rules() if repository else b""))
        top, tracked = (repository.top, tracked_in(folder)) if repository else (folder, [])
        return self._survey(folder, top, [*also, *tracked]), repository

    def of_folder(self, folder: Path, *, also: Iterable[str] = ()) -> Snapshot:
        """The operator's folder as it is now. The paths in `also` count even if they are ignored."""
        survey, repository = self.survey_folder(folder, also=also)
        return self._take(folder, survey, self.path / "index", head=repository.head() if repository else "")

    def of_copy(self, copy: Path, *, top: Path, index: Path, also: Iterable[str]) -> Snapshot:
        """`top` is where the copy's ignore rules begin. Nothing is asked of the copy's own repository."""
        index.with_suffix(".lock").unlink(missing_ok=True)
        return self._take(copy, self._survey(copy, top, also), index)

    def changed(self, snapshot: Snapshot, changes: Mapping[str, Entry | None]) -> Snapshot:
        """The same snapshot with these files set, or for `None` removed."""
        if not changes:
            return snapshot
        with self.scratch_index() as index:
            self.git("read-tree", snapshot.id, index=index)
            self.stage(changes, index)
            return self._keep(line(self.git("write-tree", index=index)), snapshot.notes)

    def with_notes(self, snapshot: Snapshot, notes: Notes) -> Snapshot:
        return self._keep(f"{snapshot.id}^{{tree}}", notes)

    def merge(self, *, base: Snapshot, folder: Snapshot, run: Snapshot) -> Merge:
        """The folder, with what changed from `base` to `run`. It touches no file."""
        if folder.files == base.files:
            return Merge(run, [])
        # The branches' names are what the conflict markers show.
        for name, side in (("folder", folder), ("run", run)):
            commit = line(self.git("commit-tree", "-p", base.id, f"{side.id}^{{tree}}"))
            self.git("update-ref", f"refs/heads/{name}", commit)
        options = ("--write-tree", "-z", "--name-only", "--no-messages")
        tree, *clashes = split(self.git("merge-tree", *options, "folder", "run", accepted=(0, 1)))
        notes = replace(folder.notes, permissions=folder.notes.permissions | run.notes.permissions)
        # Where a file clashes with a folder, git names the file after its side.
        names = {path.removesuffix("~folder").removesuffix("~run") for path in clashes}
        return Merge(self._without_stale_marks(self._keep(tree, notes)), sorted(names))

    def stage(self, changes: Mapping[str, Entry | None], index: Path, work_tree: Path | None = None) -> None:
        removals = [f"0 {'0' * 40}\t{path}" for path, entry in changes.items() if not entry]
        additions = [f"{entry.mode} {entry.blob}\t{path}" for path, entry in changes.items() if entry]
        if changes:
            given = joined(removals + additions)
            self.git("update-index", "-z", "--index-info", given=given, index=index, work_tree=work_tree)

    def write_out(self, index: Path, *, into: Path) -> None:
        self.git("checkout-index", "--all", "--index", work_tree=into, index=index)

    def let_go(self, *, keeping: Iterable[str] = ()) -> None:
        """Stop keeping the owner's snapshots. Their space is freed later, from Overview."""
        if self.path.exists():
            refs = self.git("for-each-ref", "--format=%(refname)", f"refs/runs/{self._owner}").decode().split()
            doomed = set(refs) - {self._ref(snapshot_id) for snapshot_id in keeping}
            self.git("update-ref", "--stdin", given="".join(f"delete {ref}\n" for ref in doomed).encode())

    def compact(self) -> None:
        """Drop what no run's snapshot holds, and the whole store if that is all of it."""
        if not (self.path / "info/attributes").exists() or not self.git("for-each-ref", "--count=1", "refs/runs"):
            shutil.rmtree(self.path, ignore_errors=True)
            return
        # The index would go on naming files that are about to be dropped.
        (self.path / "index").unlink(missing_ok=True)
        self.git("update-ref", "--stdin", given=b"delete refs/heads/folder\ndelete refs/heads/run\n")
        self.git("gc", "--quiet", "--prune=now")

    @contextmanager
    def scratch_index(self) -> Iterator[Path]:
        with TemporaryDirectory(dir=self.path) as folder:
            yield Path(folder, "index")

    def _without_stale_marks(self, merged: Snapshot) -> Snapshot:
        """One side may fill a folder that the other left empty. If its mark stayed, Undo would remove the folder."""
        marks = {path.rpartition("/")[0]: path for path in merged.files if is_mark(path)}
        paths = merged.files if marks else ()
        stale = {marks[one] for path in paths for one in folders_above(path) if marks.get(one, path) != path}
        return self.changed(merged, dict.fromkeys(stale))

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

    def _survey(self, root: Path, top: Path, also: Iterable[str]) -> Survey:
        if not root.is_dir():
            raise WrongState(f"The folder {root} is gone; put it back, then try again.")
        below = "" if root == top else f"{root.relative_to(top)}/"
        asking = partial(self.git, "check-ignore", "--no-index", work_tree=top)
        return Survey(root, ignored_among=lambda paths: ignored_among(paths, asking, below=below), also=also)

    def _take(self, root: Path, survey: Survey, index: Path, head: str = "") -> Snapshot:
        """The index remembers each file's size and time, so that only the files that changed are read.

        Every git that writes it must see the files. Otherwise one that was saved twice within a second, at the same
        size, would count as unchanged from then on.
        """
        gone = set(split(self.git("ls-files", "-z", index=index))) - survey.files
        marks = {f"{folder}/{EMPTY_MARK}": MARK_ENTRY for folder in survey.empty_folders}
        self.stage({**dict.fromkeys(gone), **marks}, index, root)
        update = ("update-index", "--add", "--remove", "--replace", "-z", "--stdin")
        self.git(*update, given=joined(sorted(survey.files)), work_tree=root, index=index)
        stamps = stamps_of(root, survey.ignored, but=survey.files)
        notes = Notes(survey.ignored, survey.left_out, survey.permissions, head, stamps)
        return self._keep(line(self.git("write-tree", index=index, work_tree=root)), notes)

    def _keep(self, tree: str, notes: Notes) -> Snapshot:
        """A snapshot is a commit without parents, whose message holds the notes."""
        snapshot_id = line(self.git("commit-tree", tree, given=json.dumps(asdict(notes)).encode()))
        self.git("update-ref", self._ref(snapshot_id), snapshot_id)
        return self._read.setdefault(snapshot_id, Snapshot(snapshot_id, self._files(tree), notes))

    def _files(self, tree: str) -> dict[str, Entry]:
        return files_in(self.git("ls-tree", "-r", "-z", tree))

    def _ref(self, snapshot_id: str) -> str:
        return f"refs/runs/{self._owner}/{snapshot_id}"
