"""Changes files, the assignment's mark and the run's state together: all three or none, even across a crash.

The files change first, under a journal that says what else is due. Hold the run's folder for all of this.
"""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from uuid import UUID

import msgspec

from core import background
from core.caller import SERVER, Caller
from core.errors import Refusal, WriteFailed, WrongState
from runs import machine
from runs.assignments.choice import assignment_of
from runs.copies.copy import copies_folder
from runs.copies.rewrite import HALF_CHANGED, Rewrite
from runs.copies.store import SnapshotStore
from runs.copies.trees import Transition
from runs.machine import Move, Stage
from runs.models import Run
from runs.models.parts import Foundation, InGit, SnapshotIds
from runs.places.base import Merging
from runs.places.choice import place_of
from runs.records import Record

# The runs whose files are being changed at this moment.
_under_way: set[UUID] = set()


@dataclass(frozen=True)
class Outcome:
    """What becomes of the run once its files have changed. `None` leaves a thing as it is."""

    # The name of a `Move`, if the run makes one.
    move: str = ""
    # Whether its assignment is then done.
    done: bool | None = None
    reason: str = ""
    snapshots: SnapshotIds | None = None
    builds_on: list[Foundation] | None = None
    rejection: str | None = None
    in_git: InGit | None = None


async def rewrite(record: Record, root: Path, files: Transition, outcome: Outcome, caller: Caller) -> None:
    run = record.run
    store = _store_of(run)
    _under_way.add(run.id)
    try:
        applied = await store.do(Rewrite.apply, store, run.id, root, files, msgspec.to_builtins(outcome))
        await _conclude(record, applied, caller)
    finally:
        _under_way.remove(run.id)


async def catch_up(record: Record, merging: Merging, caller: Caller) -> None:
    """Bring the folder's changes into the run's copy. Where they clash, the files get both sides."""
    run = record.run
    place = place_of(run)
    files = await place.catching_up(merging.merged)
    assert run.snapshots
    # If the files changed and the base did not, the operator's edits would count as the run's work.
    ids = replace(run.snapshots, base=merging.folder.id, result=merging.merged.id)
    outcome = Outcome(snapshots=ids, builds_on=list(merging.foundations))
    await background.uninterrupted(rewrite(record, place.path, files, outcome, caller))


async def take(record: Record, outcome: Outcome, caller: Caller) -> None:
    """All of the outcome that is not files."""
    run = record.run
    if outcome.done is not None:
        await background.in_thread(assignment_of(run).mark, done=outcome.done, caller=caller)
    try:
        with record.restored_if_not_stored():
            _note(run, outcome)
            await (record.move(Move[outcome.move], outcome.reason, caller=caller) if outcome.move else record.store())
    except WriteFailed:
        if outcome.done is not None:
            with suppress(Refusal):
                await background.in_thread(assignment_of(run).mark, done=not outcome.done, caller=caller)
        raise


async def release(record: Record) -> None:
    await place_of(record.run).release()
    await record.store()


def broken_off() -> list[Rewrite]:
    """The changes that a crash or a failure has left unfinished. It reads the disk."""
    busy = set(_under_way)
    return [found for found in Rewrite.unfinished() if found.run_id not in busy | _under_way]


async def repair(record: Record) -> None:
    """Finish or reverse a change of this run's files that was broken off."""
    run = record.run
    store = _store_of(run)
    found = next((one for one in await store.do(Rewrite.unfinished) if one.run_id == run.id), None)
    if found is None:
        return
    move = found.plan.outcome["move"]
    if await asyncio.to_thread(found.is_root_away):
        if not found.root.is_relative_to(copies_folder()):
            raise WrongState(HALF_CHANGED.format(folder=found.root))
        # A copy that someone has deleted is made again from the result that the run has stored.
        await store.do(found.forget)
    elif not found.is_applied:
        await store.do(found.reverse, store)
    elif not move or machine.allows(run.state, Move[move]):
        await _conclude(record, found, SERVER)
    elif run.state == machine.target_of(Move[move]):
        await store.do(found.finish)
    else:
        # The run went another way while its folder could not be reached.
        await store.do(found.reverse, store)
    if not run.is_open:
        await release(record)


async def repair_without_its_run(found: Rewrite) -> None:
    """The run has been deleted, or the database replaced. The files must still become whole."""
    store = SnapshotStore.of(found.root)
    if await asyncio.to_thread(found.is_root_away):
        raise WrongState(HALF_CHANGED.format(folder=found.root))
    await (store.do(found.finish) if found.is_applied else store.do(found.reverse, store))


async def _conclude(record: Record, applied: Rewrite, caller: Caller) -> None:
    store = _store_of(record.run)
    try:
        await take(record, msgspec.convert(applied.plan.outcome, Outcome), caller)
    except Exception:
        await store.do(applied.reverse, store)
        raise
    await store.do(applied.finish)


def _note(run: Run, outcome: Outcome) -> None:
    if outcome.done:
        run.stage = Stage.LAND
    if outcome.snapshots is not None:
        run.snapshots = outcome.snapshots
    if outcome.in_git is not None:
        run.in_git = outcome.in_git
    if outcome.builds_on is not None:
        run.stacking.builds_on = outcome.builds_on
    if outcome.rejection is not None:
        run.feedback.rejection = outcome.rejection
        run.feedback.comments = []


def _store_of(run: Run) -> SnapshotStore:
    return SnapshotStore.of(Path(run.workspace), run.id)
