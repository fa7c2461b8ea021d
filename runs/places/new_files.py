"""Brings the new files of the operator's folder, and the documents that they have saved again, into a run's copy.

They are not the run's work, except that a branch gets an attached file only by way of the run's commit.
"""

import os
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from core import background
from core.redaction import show_controls
from previews.kinds import is_document
from runs import selectors
from runs.copies.trees import Entry, Snapshot, folders_above, is_mark, is_within
from runs.limits import RUN_LIMITS
from runs.models import Run
from runs.places.in_copy import InCopy
from runs.places.origins import FolderOrigin


async def new_files_bring(place: InCopy, *, attached: Collection[str], named_in: str) -> list[str]:
    """Gives their paths. Call it only while the agent has the copy, and so the run has no result."""
    run = place.run
    ids = place.ids
    store = place.store
    folder = await FolderOrigin(run).now(attached, with_status=True)
    landed = await background.in_database(selectors.landed_since, run)
    base = await place.read(ids.base)
    own = await paths_changed_in(place)
    found = await store.do(_put_there_by_hand, place, folder, landed, named_in) - own
    given = {path for path in attached if path in folder.files and folder.files[path] != base.files.get(path)}
    given -= own - set(run.surroundings.beside_the_work)
    paths = sorted(found | given)
    await store.do(place.copy.put_back, paths, as_in=folder)

    async def changed(snapshot_id: str, entries: dict[str, Entry | None]) -> str:
        return (await store.do(store.changed, await place.read(snapshot_id), entries)).id

    new: dict[str, Entry | None] = {path: folder.files[path] for path in paths}
    if run.branch:
        ids.start = await changed(ids.start, new | {path: base.files.get(path) for path in given})
        beside = {*run.surroundings.beside_the_work, *map(show_controls, found)} - given
        run.surroundings.beside_the_work = sorted(beside)[: RUN_LIMITS.files]
    else:
        ids.base, ids.origin, ids.start = [await changed(one, new) for one in (ids.base, ids.origin, ids.start)]
    return paths


async def paths_changed_in(place: InCopy) -> set[str]:
    """Those in which the copy differs from what the run began with."""
    base = await place.read(place.ids.base)
    return set(base.paths_unlike(await place.store.do(place.as_seen)))


def _put_there_by_hand(place: InCopy, folder: Snapshot, landed: list[Run], named_in: str) -> set[str]:
    """Half of a commit, of a rename, of a change to code or of another run's work could break the copy. It blocks."""
    run = place.run
    base = place.store[place.ids.base]
    moved_away = {base.files[path].blob for path in base.files.keys() - folder.files.keys()}
    uncommitted = folder.notes.uncommitted

    def is_wanted(path: str) -> bool:
        if path in base.files:
            return is_document(path) and not run.branch
        is_new = folder.files[path].blob not in moved_away and (path in named_in or _is_recent(path, run))
        return is_new and not is_mark(path) and _has_room(place.path, path)

    differing = (folder.files.keys() & base.paths_unlike(folder)) - set(_changed_by_other_runs(place, landed))
    return {path for path in differing if (uncommitted is None or is_within(path, uncommitted)) and is_wanted(path)}


def _changed_by_other_runs(place: InCopy, landed: list[Run]) -> Iterator[str]:
    changes = [(other.snapshots.before, other.snapshots.after) for other in landed if other.snapshots]
    changes += [(below["base"], below["result"]) for below in place.run.stacking.builds_on]
    for before, after in changes:
        yield from place.store[before].paths_unlike(place.store[after])


def _is_recent(path: str, run: Run) -> bool:
    """A copy of a branch lacks all of the folder's uncommitted files, however old."""
    with suppress(OSError):
        return not run.branch or (Path(run.workspace) / path).lstat().st_ctime > run.created_at.timestamp()
    return False


def _has_room(copy: Path, path: str) -> bool:
    """Nothing that the agent has made is replaced."""
    above = (copy / folder for folder in folders_above(path))
    return not os.path.lexists(copy / path) and not any(one.is_file() or one.is_symlink() for one in above)
