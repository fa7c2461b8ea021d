"""Ends a run with a change to the operator's own files, if nobody else is using them."""

import asyncio

from core import background
from core.caller import Caller
from core.errors import Busy
from runs import machine, selectors
from runs.copies.reach import Reach
from runs.copies.rewrite import require_whole
from runs.copies.trees import Transition
from runs.landing import changing
from runs.landing.changing import Outcome
from runs.landing.open_files import require_closed
from runs.models import Run
from runs.places.choice import place_of
from runs.records import Record


async def require_writable(run: Run, reach: Reach, files: Transition | None) -> None:
    if files is None or files.is_empty:
        return
    # A run in the folder would count these files as its own work, and its Reject would take them back.
    for other in await background.in_database(list, selectors.open_runs().filter(state__in=machine.LIVE)):
        if other.id != run.id and place_of(other).is_locking(reach.top):
            raise Busy(f'The run of "{other.title[:100]}" is at work in this folder; pause it or wait for it.')
    await asyncio.to_thread(require_whole, reach.top)
    await asyncio.to_thread(require_closed, reach.folder, files.old.paths_unlike(files.new))


async def end_with(record: Record, reach: Reach, files: Transition | None, outcome: Outcome, caller: Caller) -> None:
    machine.require_move(record.run.state, machine.Move[outcome.move])
    await require_writable(record.run, reach, files)
    if files is None or files.is_empty:
        await changing.take(record, outcome, caller)
    else:
        await changing.rewrite(record, reach.folder, files, outcome, caller)
    await changing.release(record)
