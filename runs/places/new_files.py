"""Brings the files that are new in the operator's folder into a run's copy. They do not count as the run's work."""

import os
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from core import background
from runs import selectors
from runs.copies.store import SnapshotStore
from runs.copies.trees import Snapshot, folders_above, is_mark, is_within
from runs.models import Run
from runs.places.in_copy import InCopy
from runs.places.origins import FolderOrigin


async def new_files_bring(place: InCopy, *, attached: Collection[str]) -> list[str]:
    """Gives their paths. Call it only while the agent has the copy, and so the run has no result."""
    run = place.run
    now = await FolderOrigin(run).now(attached, with_status=True)
    landed = await background.in_database(selectors.landed_since, run)

    def bring() -> list[str]:
        store = place.store
        lacking = now.files.keys() - store[place.ids.base].files.keys() - store[place.ids.start].files.keys()
        # Half of a commit or of another run's work could break the copy. Update brings those whole.
        wanted = {*attached, *_put_there_by_hand(run, now, lacking - set(_changed_by(landed, store)))}
        paths = sorted(path for path in lacking & wanted if not is_mark(path) and _has_room(place.path, path))
        entries = {path: now.files[path] for path in paths}
        place.copy.put_back(paths, as_in=now)
        place.ids.start = store.changed(store[place.ids.start], entries).id
        # A branch does not have them. There they are as a set-up's files: work only once the agent changes them.
        if not run.branch:
            place.ids.base = store.changed(store[place.ids.base], entries).id
            place.ids.origin = store.changed(store[place.ids.origin], entries).id
        return paths

    return await place.store.do(bring)


def _changed_by(landed: list[Run], store: SnapshotStore) -> Iterator[str]:
    for other in landed:
        assert other.snapshots
        yield from store[other.snapshots.before].paths_unlike(store[other.snapshots.after])


def _put_there_by_hand(run: Run, folder: Snapshot, paths: set[str]) -> Iterator[str]:
    """A copy of a branch lacks all of the folder's uncommitted files, of which only the recent ones are new."""
    uncommitted = folder.notes.uncommitted
    for path in paths:
        if uncommitted is None or is_within(path, uncommitted):
            with suppress(OSError):
                if not run.branch or (Path(run.workspace) / path).lstat().st_ctime > run.created_at.timestamp():
                    yield path


def _has_room(copy: Path, path: str) -> bool:
    """Nothing that the agent has made is replaced."""
    above = (copy / folder for folder in folders_above(path))
    return not os.path.lexists(copy / path) and not any(one.is_file() or one.is_symlink() for one in above)
