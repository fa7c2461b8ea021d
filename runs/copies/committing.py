"""Commits a run's files, and only those, with the operator's own git, settings and hooks."""

from functools import partial
from pathlib import Path
from tempfile import NamedTemporaryFile

from core.errors import Refusal
from core.git import git, ignored_among, joined, split
from core.names import some_of
from core.processes.child import ChildFailed, run
from core.redaction import redact
from runs.copies.repositories import Repository
from runs.copies.store import SnapshotStore
from runs.copies.trees import Entry, Snapshot, blob_of, entry_at, is_mark

COMMIT_SECONDS = 300


class NotCommitted(Exception):
    """The message says why, as a whole sentence."""


def uncommitted_among(
    paths: list[str], snapshot: Snapshot, committed: dict[str, Entry], store: SnapshotStore
) -> list[str]:
    """Those that the snapshot holds otherwise than a commit does."""

    def is_committed(ours: Entry | None, theirs: Entry | None) -> bool:
        if ours is None or theirs is None or ours == theirs:
            return ours == theirs
        # A repository may keep with Unix line ends what the folder has with those of Windows.
        return Entry(ours.mode, blob_of(store.git("cat-file", "blob", ours.blob).replace(b"\r\n", b"\n"))) == theirs

    return [path for path in paths if not is_committed(snapshot.files.get(path), committed.get(path))]


async def commit(store: SnapshotStore, folder: Path, *, before: str, after: str, message: str) -> None:
    """Commit what changed between these two snapshots, which the folder now holds."""
    try:
        paths, new = await store.do(_paths_to_commit, store, folder, before, after)
        # A commit that names its files takes only those that git knows of, and leaves whatever else is staged.
        await _their_git(folder, new, "add", "--force", "--intent-to-add")
        try:
            await _their_git(folder, paths, "commit", "--only", "--quiet", f"--message={message}")
        except NotCommitted:
            await _their_git(folder, new, "rm", "--cached", "--quiet", "--ignore-unmatch")
            raise
    except (Refusal, ChildFailed, OSError) as failure:
        raise NotCommitted(str(failure)) from None


def _paths_to_commit(store: SnapshotStore, folder: Path, before_id: str, after_id: str) -> tuple[list[str], list[str]]:
    """All of them, and those that are new to git."""
    if not (repository := Repository.of(folder)):
        raise NotCommitted("The folder is not in git.")
    before, after, committed = store[before_id], store[after_id], repository.files_at(repository.head())
    changed = [path for path in before.paths_unlike(after) if not is_mark(path)]
    # A deliverable may be ignored, and is then not meant for the repository.
    ignored = ignored_among(after.files.keys() & changed, partial(git, "check-ignore", cwd=folder))
    changed = sorted(set(changed) - ignored)
    if not (paths := uncommitted_among(changed, after, committed, store)):
        raise NotCommitted("There was nothing to commit.")
    staged = split(git("diff", "--cached", "--name-only", "--no-renames", "--relative", "-z", cwd=folder))
    edited_since = [path for path in paths if entry_at(folder / path) != after.files.get(path)]
    if mixed := {*uncommitted_among(paths, before, committed, store), *edited_since, *set(staged) & set(paths)}:
        raise NotCommitted(f"There is other uncommitted work in {some_of(sorted(mixed))}.")
    return paths, [path for path in paths if path not in committed]


async def _their_git(folder: Path, paths: list[str], *arguments: str) -> None:
    if not paths:
        return
    with NamedTemporaryFile(buffering=0) as listed:
        listed.write(joined(f":(literal){path}" for path in paths))
        argv = ["git", *arguments, f"--pathspec-from-file={listed.name}", "--pathspec-file-nul"]
        ended = await run(argv, seconds=COMMIT_SECONDS, cwd=folder)
    if ended.exit_code != 0:
        said = redact(f"{ended.stdout}{ended.stderr}".strip(), 600)
        raise NotCommitted(f"git said: {said}" if said else "git, or one of its hooks, refused or did not finish.")
