"""Commits an accepted run's files in the operator's folder, and only those, with their own git, settings and hooks."""

import os
from functools import partial
from pathlib import Path
from tempfile import NamedTemporaryFile

from core.errors import Refusal
from core.git import joined, line, split
from core.names import some_of
from runs.copies.store import SnapshotStore
from runs.copies.trees import Snapshot, entry_at, is_mark, is_within
from runs.models import Run
from runs.models.parts import Commit
from runs.places.origins import reach_of
from runs.repositories.as_operator import GitRefused, git_as_operator
from runs.repositories.repository import UNTRACKED, Repository


class NotCommitted(Exception):
    """The message says why, as a whole sentence."""


class FolderCommit:
    def __init__(self, run: Run, store: SnapshotStore) -> None:
        if not (run.snapshots and run.snapshots.after):
            raise NotCommitted("This run has no snapshots to tell its files by.")
        self._run = run
        self._ids = run.snapshots
        self._store = store
        self._folder = Path(run.workspace)

    async def make(self) -> str:
        """It notes the commit on the run, and says in words what it holds."""
        try:
            return await self._make()
        except (Refusal, OSError) as failure:
            raise NotCommitted(str(failure)) from None

    async def _make(self) -> str:
        store = self._store
        if not (repository := await store.do(Repository.of, self._folder)):
            raise NotCommitted("The folder is not in git.")
        status = await store.do(repository.status, each_new_file=True)
        paths, left_out = await store.do(self._paths_to_commit, repository, status)
        new = [path for path in paths if status[path] == UNTRACKED]
        # A commit that names its files takes only those that git knows of, and leaves whatever else is staged.
        await self._git(new, "add", "--intent-to-add", "--sparse")
        try:
            await self._commit(paths)
        except GitRefused:
            await self._git(new, "rm", "--cached", "--quiet", "--ignore-unmatch", "--sparse")
            raise
        # A hook stages into an index that is made for this one commit, which leaves the real one out of date.
        committed = await store.do(self._paths_in_last_commit, repository)
        await self._git([path for path in committed if not _is_staged(status.get(path, UNTRACKED))], "reset", "-q")
        uncommitted = await store.do(repository.status, each_new_file=True)
        await self._count_edits_of_hooks([path for path in paths if path not in uncommitted])
        subject = line(await store.do(repository.git, "log", "-1", "--no-show-signature", "--format=%s"))
        self._run.in_git.commit = Commit(await store.do(repository.head), subject)
        if left_out:
            return f"Its files are committed, but for those in {some_of(left_out)}, which you must commit there."
        return "Its files are committed."

    def _paths_to_commit(self, repository: Repository, status: dict[str, str]) -> tuple[list[str], list[str]]:
        """It also gives the repositories inside this one whose files it leaves out."""
        before = self._store[self._ids.before]
        after = self._store[self._ids.after]
        changed = [path for path in before.paths_unlike(after) if not is_mark(path)]
        if added := sorted({*self._store[self._ids.result].notes.submodules} - {*before.notes.submodules}):
            raise NotCommitted(f"Mission Control adds no submodule, and {some_of(added)} is a new one.")
        inner = sorted({*before.notes.submodules, *before.notes.repositories})
        left_out = [one for one in inner if any(is_within(path, [one]) for path in changed)]
        # This leaves out an ignored deliverable, and whatever is no change in git's own view.
        if not (paths := [path for path in changed if path in status]):
            elsewhere = f" The changes in {some_of(left_out)} belong to a repository of their own." if left_out else ""
            raise NotCommitted(f"There was nothing to commit.{elsewhere}")
        mixed = {*before.uncommitted_among(paths), *self._edited_since(after, paths)}
        mixed |= {path for path in paths if _is_staged(status[path]) or before.notes.uncommitted is None}
        if mixed:
            raise NotCommitted(f"There is other uncommitted work in {some_of(sorted(mixed))}.")
        return paths, left_out

    async def _commit(self, paths: list[str]) -> None:
        """A hook that formats files often refuses the first time, and passes once they are as it wants them."""
        after = await self._store.do(self._store.__getitem__, self._ids.after)
        commit = partial(self._git, paths, "commit", "--only", "--quiet", f"--message={self._run.commit_message}")
        try:
            await commit()
        except GitRefused:
            if not await self._store.do(self._edited_since, after, paths):
                raise
            await commit()

    async def _count_edits_of_hooks(self, paths: list[str]) -> None:
        """Those that reached the commit are part of what Accept did. Any other may be the operator's own."""

        def with_them() -> Snapshot:
            after = self._store[self._ids.after]
            if not (edited := self._edited_since(after, paths)):
                return after
            now = self._store.of_folder_at_any_size(reach_of(self._run), after.files)
            return self._store.changed(after, {path: now.files.get(path) for path in edited})

        assert self._run.snapshots
        self._run.snapshots.after = (await self._store.do(with_them)).id

    def _edited_since(self, after: Snapshot, paths: list[str]) -> list[str]:
        return [path for path in paths if entry_at(self._folder / path) != after.files.get(path)]

    def _paths_in_last_commit(self, repository: Repository) -> list[str]:
        listing = ("diff-tree", "-r", "-z", "--root", "--no-commit-id", "--name-only", "HEAD", "--", ":/")
        return [os.path.relpath(repository.top / path, self._folder) for path in split(repository.git(*listing))]

    async def _git(self, paths: list[str], *arguments: str) -> None:
        if not paths:
            return
        with NamedTemporaryFile(buffering=0) as listed:
            listed.write(joined(f":(literal){path}" for path in paths))
            from_file = (f"--pathspec-from-file={listed.name}", "--pathspec-file-nul")
            await git_as_operator(*arguments, *from_file, cwd=self._folder)


def _is_staged(letters: str) -> bool:
    return letters[0] not in " ?"
