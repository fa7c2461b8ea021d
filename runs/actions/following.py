"""Has a review follow what the operator saves in its run's copy from another program. Call it on the server's loop."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from datetime import timedelta
from pathlib import Path
from uuid import UUID

import watchfiles
from django.utils import timezone

from core import background, live
from core.errors import Refusal
from core.jobs import Jobs
from previews.names import readable
from runs import machine, selectors
from runs.copies.reach import Reach
from runs.engine.own_changes import copy_of, notice_saves
from runs.engine.runner import RUNS
from runs.records import Record, lock_of

# Each takes a thread, and each folder one of the system's watches. Accept still notices a save that is not followed.
MOST_RUNS = 20
MOST_FOLDERS = 2000
# A program may save in several steps.
QUIET_MILLISECONDS = 500
JUST_NOW = timedelta(seconds=5)


FOLLOWED: Jobs[None] = Jobs()


async def follow_copies() -> None:
    at_rest = selectors.open_runs().filter(state__in=machine.IN_HAND).exclude(copy="").order_by("-updated_at")
    wanted = dict(await background.in_database(list, at_rest.values_list("id", "updated_at")[:MOST_RUNS]))
    for run_id in FOLLOWED.states().keys() - wanted.keys():
        await FOLLOWED.cancel(run_id)
    for run_id in wanted.keys() - FOLLOWED.states().keys():
        FOLLOWED.start(run_id, _follow(run_id, look_first=timezone.now() - wanted[run_id] > JUST_NOW), None)


async def _follow(run_id: UUID, *, look_first: bool) -> None:
    # watchfiles raises RuntimeError for what it does not know.
    with suppress(Refusal, OSError, RuntimeError):
        while True:
            await _follow_while_its_folders_stay(run_id, look_first=look_first)
            # A file may have been saved between two watches, or in a new folder before that was watched.
            look_first = True
    # If it ended, every change of any run would have it try again.
    await asyncio.Event().wait()


async def _follow_while_its_folders_stay(run_id: UUID, *, look_first: bool) -> None:
    folders = await _folders_of(run_id)
    async with aclosing(_watch(folders)) as reports:
        async for has_changed in reports:
            if has_changed or look_first:
                look_first = False
                await background.uninterrupted(_look(run_id))
                if await _folders_of(run_id) != folders:
                    return


async def _watch(folders: set[Path]) -> AsyncGenerator[bool]:
    """Reports a change, and also a second without one, which is the one way to tell that the watch has begun."""
    batches = watchfiles.awatch(
        *folders,
        watch_filter=None,
        recursive=False,
        step=QUIET_MILLISECONDS,
        debounce=60_000,
        rust_timeout=1000,
        yield_on_timeout=True,
    )
    # A watch that has begun breaks off in this way, such as at a change to a file whose name is not UTF-8.
    with suppress(ExceptionGroup):
        async with aclosing(batches):
            async for changes in batches:
                yield bool(changes)


async def _folders_of(run_id: UUID) -> set[Path]:
    """Those that the result has files in, which leaves out installed packages and caches."""
    place = copy_of(Record(await background.in_database(selectors.run, run_id)))
    reach = Reach(place.path, place.run.in_git.height)
    found = (await place.read(place.ids.result)).folders()
    # watchfiles takes no name that is not UTF-8.
    inner = sorted((folder for folder in found if readable(folder) == folder), key=len)[:MOST_FOLDERS]
    folders = {reach.top, reach.folder, *(reach.top / reach.from_top(folder) for folder in inner)}
    return await asyncio.to_thread(lambda: {folder for folder in folders if folder.is_dir()})


async def _look(run_id: UUID) -> None:
    async with lock_of(run_id):
        record = Record(await background.in_database(selectors.run, run_id))
        is_at_rest = record.run.can_be_edited and run_id not in RUNS
        if is_at_rest and not await asyncio.to_thread(copy_of(record).are_snapshots_lost):
            await notice_saves(record)
            if record.run.own_changes.is_unseen:
                await record.store()
    # Autopilot passes over a run that is locked.
    live.changes.ring()
