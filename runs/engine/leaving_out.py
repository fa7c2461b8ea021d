"""An Accept of only some of a run's files. Hold the run's lock, or be its runner."""

import asyncio
from collections.abc import Collection
from dataclasses import replace

from core.caller import Caller
from runs.copies.trees import EMPTY_MARK, folders_above
from runs.engine.own_changes import copy_of, result_replace
from runs.landing.choice import destination_of
from runs.records import Record
from runs.review.comparison import compare


async def changed_files_of(record: Record) -> dict[str, set[str]]:
    """By each one's name in the review, its paths. A renamed file has two."""
    place = copy_of(record)
    changes = await asyncio.to_thread(compare, place.store.path, place.ids.base, place.ids.result)
    return {change.name: {change.path, change.old_path} for change in changes}


async def leave_out(record: Record, names: Collection[str], caller: Caller) -> None:
    """They leave the copy too, so that the checks run on what is kept. Hold the run's destination."""
    if not names:
        return
    place = copy_of(record)
    changed = await changed_files_of(record)
    paths = {path for name in names for path in changed.get(name, ())}
    # A folder that was empty without them is empty again.
    paths |= {f"{folder}/{EMPTY_MARK}" for path in paths for folder in folders_above(path)}
    base = await place.read(place.ids.base)
    whole = await place.read(place.ids.result)
    kept = await place.store.do(place.store.changed, whole, {path: base.files.get(path) for path in sorted(paths)})
    await result_replace(record, kept, replace(place.ids, whole=whole.id, kept=kept.id), caller)


async def put_back_what_was_left_out(record: Record, caller: Caller) -> None:
    """For an Accept that did not go through."""
    ids = record.run.snapshots
    if not (ids and ids.kept and record.run.is_open):
        return
    place = copy_of(record)
    store = place.store
    async with destination_of(record).held():
        kept, whole, base, result = [await place.read(one) for one in (ids.kept, ids.whole, ids.base, ids.result)]
        paths = kept.paths_unlike(whole)
        # The folder's changes may have come into the copy meanwhile. For these files, they are taken out again.
        base = await store.do(store.changed, base, {path: kept.files.get(path) for path in paths})
        result = await store.do(store.changed, result, {path: whole.files.get(path) for path in paths})
        await result_replace(record, result, replace(ids, base=base.id, whole="", kept=""), caller)
    await record.store()
