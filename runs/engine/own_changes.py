"""The operator's own changes to a run's copy. Hold the run's lock, or be its runner."""

import asyncio
from collections.abc import Collection
from dataclasses import replace

from core import background
from core.caller import Caller
from core.errors import WrongState
from core.redaction import show_controls
from runs import machine
from runs.copies.trees import Snapshot, is_mark, is_within
from runs.landing import changing
from runs.landing.open_files import require_closed
from runs.limits import RUN_LIMITS
from runs.models.parts import SnapshotIds
from runs.places.choice import place_of
from runs.places.in_copy import InCopy
from runs.records import Record
from runs.verifying.base import Finding
from runs.verifying.verifiers import findings_on, forget_findings, verify


def copy_of(record: Record) -> InCopy:
    place = place_of(record.run)
    if not isinstance(place, InCopy):
        raise WrongState("This run works in your folder itself, so change its files there.")
    if not record.run.has_result:
        raise WrongState("This run has no result yet; resume it first.")
    return place


async def notice_saves(record: Record) -> None:
    """Whatever has changed in a copy while its run was at rest is the operator's."""
    run = record.run
    place = place_of(run)
    if await place.is_edited_since_result():
        before = run.snapshots.result if run.snapshots else ""
        await place.take_result()
        run.own_changes.is_unseen = True
        if before and run.has_result:
            await note_as_own(record, since=before)


async def note_as_own(record: Record, *, since: str, but: Collection[str] = ()) -> None:
    """What the agent had made of each file can still be downloaded."""
    run = record.run
    place = copy_of(record)
    own = run.own_changes
    if not await place.store.do(place.store.holds, since):
        return
    before = await place.read(since)
    changed = before.paths_unlike(await place.read(place.ids.result))
    names = {show_controls(path): path for path in changed if not (is_mark(path) or is_within(path, but))}
    if not names:
        return
    agents = {path: before.files.get(path) for name, path in names.items() if name not in own.untold}
    place.ids.agents = (
        await place.store.do(place.store.changed, await place.read(place.ids.agents or since), agents)
    ).id
    own.edited = sorted({*own.edited, *names})[: RUN_LIMITS.files]
    own.untold = sorted({*own.untold, *names})[: RUN_LIMITS.files]
    if run.state not in machine.HALTED:
        forget_findings(run)
        await _note_what_is_missing(place)


async def result_replace(record: Record, new: Snapshot, ids: SnapshotIds, caller: Caller) -> None:
    """The copy comes to hold `new`, and the run gets those ids. Hold its destination."""
    place = copy_of(record)
    files = await place.catching_up(new)
    await asyncio.to_thread(require_closed, place.path, files.old.paths_unlike(files.new))
    outcome = changing.Outcome(snapshots=replace(ids, result=new.id))
    await background.uninterrupted(changing.rewrite(record, place.path, files, outcome, caller))
    await place.take_result()
    await _note_what_is_missing(place)


async def check_own_changes(record: Record) -> list[Finding]:
    """A file that is saved meanwhile stays, and the checks then count as not run."""
    place = copy_of(record)
    before = place.ids.result
    await verify(record, place)
    await note_as_own(record, since=before, but=record.run.verification.written_by_checks)
    return findings_on(record.run)


async def _note_what_is_missing(place: InCopy) -> None:
    place.run.verification.missing = await asyncio.to_thread(place.missing_deliverables)
