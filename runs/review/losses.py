"""What a run's Office files have lost. A script that edits one can drop parts of it without a word."""

import asyncio
from contextlib import suppress

from core.errors import NotFound
from previews.comparing.documents import Version, comparison_of
from previews.kinds import OFFICE, kind_of
from previews.reading.model import Unreadable
from previews.reading.readings import reading_of
from runs.copies.store import SnapshotStore
from runs.copies.trees import Snapshot
from runs.limits import RUN_LIMITS
from runs.review.comparison import FileChange, compare
from runs.review.result import SnapshotFiles
from runs.review.warnings import Loss


async def losses_between(store: SnapshotStore, base: Snapshot, result: Snapshot) -> list[Loss]:
    changes = await asyncio.to_thread(compare, store.path, base.id, result.id)
    before, after = (SnapshotFiles("", store, snapshot.id) for snapshot in (base, result))
    losses = []
    with suppress(TimeoutError):
        async with asyncio.timeout(RUN_LIMITS.seconds_to_compare):
            for change in filter(_is_an_edited_office_file, changes):
                old = Version(before, change.old_path)
                with suppress(NotFound, Unreadable):
                    losses.append(await _loss_in(change.name, old, Version(after, change.path)))
    return losses


def _is_an_edited_office_file(change: FileChange) -> bool:
    return change.is_edited and kind_of(change.path) in OFFICE and kind_of(change.path) is kind_of(change.old_path)


async def _loss_in(name: str, old: Version, new: Version) -> Loss:
    try:
        comparison = await comparison_of(old, new)
    except Unreadable as cause:
        # It raises again if the file was no better before.
        await reading_of(*old)
        return Loss(name, damage=str(cause))
    return Loss(name, formulas=comparison.flattened, stale_formulas=comparison.stale, content=comparison.lost)
