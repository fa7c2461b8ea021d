"""The disk space that copies and snapshots take, and freeing what no run needs."""

import asyncio
import os
from contextlib import suppress
from pathlib import Path
from uuid import UUID

from core import background
from runs import machine
from runs.copies.copy import DROPPED, copies_folder, copy_set_aside, delete_tree
from runs.copies.store import SnapshotStore, stores_folder
from runs.models import Run


def space_in_use() -> dict[str, int]:
    """In bytes."""
    return {"copies": _size_of(copies_folder()), "snapshots": _size_of(stores_folder())}


async def space_free() -> None:
    """Every run can still be read, and undone, afterwards."""
    await stray_copies_delete()
    for path in await asyncio.to_thread(lambda: list(stores_folder().glob("*"))):
        store = SnapshotStore(path)
        await store.do(store.compact)


async def stray_copies_delete() -> None:
    """A copy whose run we do not know stays, since it may be the only trace of work whose database was replaced."""
    ended = Run.objects.exclude(state__in=machine.OPEN).filter(place=Run.Place.COPY)
    await asyncio.to_thread(_delete_copies, await background.in_database(set, ended.values_list("id", flat=True)))
    await background.in_database(ended.exclude(copy="").update, copy="")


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
