"""The disk space that copies and snapshots take, and freeing what no run needs."""

import asyncio
import os
from contextlib import suppress
from pathlib import Path
from uuid import UUID

from core import background
from core.errors import NotFound
from core.git import GitFailed
from runs import machine, selectors
from runs.copies.checkouts import checkouts_delete, checkouts_folder
from runs.copies.copy import DROPPED, copies_folder, copy_set_aside, delete_tree
from runs.copies.store import SnapshotStore, stores_folder
from runs.models import Run
from runs.places.bounds import cache_folder, temporary_folder_of, temporary_folders
from runs.places.choice import place_of
from runs.records import Record, lock_of


def space_in_use() -> dict[str, int]:
    """In bytes."""
    return {
        "copies": sum(map(_size_of, (copies_folder(), temporary_folders(), checkouts_folder()))),
        "snapshots": _size_of(stores_folder()),
        "packages": _size_of(cache_folder()),
    }


async def space_free() -> None:
    """Every run can still be read, and undone, afterwards."""
    await stray_copies_delete()
    await checkouts_delete()
    if not await background.in_database(Run.objects.filter(state__in=machine.LIVE).exists):
        await asyncio.to_thread(_empty_cache)
    for path in await asyncio.to_thread(lambda: list(stores_folder().glob("*"))):
        store = SnapshotStore(path)
        # One folder's damaged snapshots must not keep the others from being freed.
        with suppress(GitFailed):
            await store.do(store.compact)


async def stray_copies_delete() -> None:
    """A copy whose run we do not know stays, since it may be the only trace of work whose database was replaced."""
    ended = Run.objects.exclude(state__in=machine.OPEN).filter(place=Run.Place.COPY)
    for run_id in await background.in_database(list, ended.exclude(copy="").values_list("id", flat=True)):
        await _release(run_id)
    await asyncio.to_thread(_delete_copies, await background.in_database(set, ended.values_list("id", flat=True)))
    # The folders are listed first, so that none can be that of a run which has begun since.
    temporary = await asyncio.to_thread(lambda: set(temporary_folders().glob("*")))
    open_ids = await background.in_database(list, selectors.open_runs().values_list("id", flat=True))
    for folder in temporary - set(map(temporary_folder_of, open_ids)):
        await asyncio.to_thread(delete_tree, folder)


async def _release(run_id: UUID) -> None:
    """A crash may have come between a run's end and this."""
    async with lock_of(run_id):
        with suppress(NotFound):
            record = Record(await background.in_database(selectors.run, run_id))
            await place_of(record.run).release()
            await record.store()


def _empty_cache() -> None:
    for part in cache_folder().glob("*"):
        delete_tree(part)


def _delete_copies(ended: set[UUID]) -> None:
    names = {path.name for path in copies_folder().glob("*")}
    for run_id in ended:
        if str(run_id) in names:
            copy_set_aside(run_id)
    for dropped in copies_folder().glob(f"*{DROPPED}"):
        delete_tree(dropped)


def _size_of(folder: Path) -> int:
    total = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(OSError):
                total += os.lstat(f"{parent}/{name}").st_blocks * 512
    return total
