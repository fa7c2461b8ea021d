"""Changes files, the goal's tick and the run's state together: all three or none, even across a crash.

This is the only way to the operator's folder. The files change first, under a journal that says what else is due.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from core import background
from core.caller import SERVER, Caller
from core.errors import Busy, NotFound, Refusal, WriteFailed, WrongState
from missions.services.missions import goal_tick
from runs import machine, selectors
from runs.copies.rewrite import Rewrite
from runs.copies.store import SnapshotStore
from runs.machine import Signal
from runs.models import Run
from runs.places.choice import place_of
from runs.places.tracked import Transition
from runs.records import Record

_one_at_a_time = asyncio.Lock()


@dataclass(frozen=True)
class Outcome:
    """What becomes of the run once its files have changed. The journal keeps it as JSON."""

    # The name of a `Signal`, if the run moves.
    signal: str = ""
    # Whether its goal is then done. `None` leaves that alone.
    done: bool | None = None
    reason: str = ""
    columns: dict[str, Any] = field(default_factory=dict)


@asynccontextmanager
async def exclusively(record: Record) -> AsyncIterator[None]:
    """Hold this from the look at the folder until `land`, so that no other run's files arrive in between."""
    async with _one_at_a_time:
        await settle(record)
        yield


async def land(record: Record, outcome: Outcome, caller: Caller, files: Transition | None = None) -> None:
    """`files` are the operator's folder's."""
    run = record.run
    machine.require_signal(run.state, Signal[outcome.signal])
    if files and files.old.files != files.new.files:
        await _require_nobody_at_work(run)
        await rewrite(record, Path(run.workspace), files, outcome, caller)
    else:
        await _take(record, outcome, caller)
    await _release(record)


async def rewrite(record: Record, root: Path, files: Transition, outcome: Outcome, caller: Caller) -> None:
    store = _store_of(record.run)
    applied = await store.do(Rewrite.apply, store, record.run.id, root, files.old, files.new, asdict(outcome))
    await _conclude(record, applied, caller)


async def settle(record: Record) -> None:
    """Finish or reverse a change of this run's files that was broken off."""
    run, store = record.run, _store_of(record.run)
    if not (found := await store.do(Rewrite.unfinished, run.id)):
        return
    if not await asyncio.to_thread(found.root.is_dir):
        # It may be on a disk that is not connected.
        raise WrongState(f"The folder {found.root} is gone; put it back, then try again.")
    signal = found.plan.outcome["signal"]
    if not found.is_applied:
        await store.do(found.reverse)
    elif signal and not machine.allows(run.state, Signal[signal]):
        await store.do(found.finish)
    else:
        await _conclude(record, found, SERVER)
    if not run.is_open:
        await _release(record)


async def _conclude(record: Record, applied: Rewrite, caller: Caller) -> None:
    store = _store_of(record.run)
    try:
        await _take(record, Outcome(**applied.plan.outcome), caller)
    except Exception:
        await store.do(applied.reverse)
        raise
    await store.do(applied.finish)


async def _take(record: Record, outcome: Outcome, caller: Caller) -> None:
    run = record.run
    was = {name: getattr(run, name) for name in ("state", "reason", *outcome.columns)}
    await _tick(run, outcome.done, caller)
    vars(run).update(outcome.columns)
    try:
        await (
            record.move(Signal[outcome.signal], outcome.reason, caller=caller) if outcome.signal else record.store()
        )
    except WriteFailed:
        vars(run).update(was)
        with suppress(Refusal):
            await _tick(run, None if outcome.done is None else not outcome.done, caller)
        raise


async def _tick(run: Run, done: bool | None, caller: Caller) -> None:
    if done is not None:
        # A restored backup may lack the goal, and the run must still be able to end.
        with suppress(NotFound):
            goal = {"mission_id": run.mission_id, "goal_id": run.goal_id}
            await background.in_thread(goal_tick, **goal, done=done, caller=caller)


async def _release(record: Record) -> None:
    await place_of(record.run).release()
    await record.store()


async def _require_nobody_at_work(run: Run) -> None:
    """A run in the folder would count these files as its own work, and its Reject would take them back."""
    for other in await background.in_database(list, selectors.open_runs().filter(state__in=machine.LIVE)):
        if other.id != run.id and place_of(other).is_locking(Path(run.workspace)):
            raise Busy(f'The run of "{other.title[:100]}" is at work in this folder; pause it or wait for it.')


def _store_of(run: Run) -> SnapshotStore:
    return SnapshotStore.of(Path(run.workspace), run.id)
