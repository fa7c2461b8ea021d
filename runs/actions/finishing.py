"""How the operator finishes a result without the agent. Call these on the server's loop."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from uuid import UUID

from core.caller import Caller
from core.errors import Conflict, InvalidPayload, NotFound, WrongState
from core.redaction import show_controls
from core.text import encoded_like
from runs import machine
from runs.actions.acting import acting_on, check_again_first, seat_for
from runs.copies.databases import with_side_files
from runs.copies.merging import merge
from runs.copies.trees import LINK, Snapshot, is_mark
from runs.engine.leaving_out import changed_files_of, put_back_what_was_left_out
from runs.engine.own_changes import copy_of, note_as_own, notice_saves, result_replace
from runs.engine.runner import Runner
from runs.landing.choice import destination_of
from runs.limits import RUN_LIMITS
from runs.machine import Move, Stage
from runs.models import Run
from runs.places.in_copy import InCopy
from runs.records import Record

NO_SUCH_FILE = "The result has no file at that path; choose one that it has."


async def run_edit(*, run_id: UUID, path: str, text: str, version: str, caller: Caller) -> Run:
    """The file keeps its encoding and its line ends. `version` is that of the file which the text was made from."""
    async with _changing(run_id, "Edited a file of", caller) as (record, place):
        result = await place.read(place.ids.result)
        if path not in result.files or not _is_a_file(path, result):
            raise NotFound(NO_SUCH_FILE)
        blob = result.files[path].blob
        if version not in ("", blob):
            raise Conflict("The file has changed since you began to edit it. Copy your text, and open it again.")
        if int(await place.store.do(place.store.git, "cat-file", "-s", blob)) > 4 * RUN_LIMITS.edited_text:
            raise InvalidPayload.for_fields({"path": "This file is too large to edit here; upload your version."})
        try:
            content = encoded_like(text, await place.store.do(place.store.git, "cat-file", "blob", blob))
        except ValueError as problem:
            raise InvalidPayload.for_fields({"text": f"{problem} Upload your version instead."}) from None
        await _put(record, place, path, content, caller)
    return record.frozen()


async def run_upload(*, run_id: UUID, path: str, content: bytes, caller: Caller) -> Run:
    """It may also be a file that the run deleted, or a deliverable that it did not make."""
    async with _changing(run_id, "Replaced a file of", caller) as (record, place):
        result, base = await place.read(place.ids.result), await place.read(place.ids.base)
        is_known = path in result.files or path in base.files or path in record.run.verification.deliverables
        if not (is_known and _is_a_file(path, result)):
            raise NotFound(NO_SUCH_FILE)
        await _put(record, place, path, content, caller)
    return record.frozen()


async def run_recheck(*, run_id: UUID, caller: Caller) -> Run:
    async with _changing(run_id, "Ran the checks of", caller) as (record, _):
        check_again_first(record.run)
        if not _has_said_done(record.run):
            raise WrongState("The agent has not finished; resume the run, and the checks will follow.")
        _check(record, caller)
    return record.frozen()


async def run_settle(*, run_id: UUID, path: str, keep: str, caller: Caller) -> Run:
    """End a clash with one side's whole file. It changes only the copy, so Accept is still to come."""
    async with _changing(run_id, "Settled a clash in", caller) as (record, place):
        remarks = record.run.remarks
        merging = await place.merging()
        if not (clash := next((one for one in merging.clashes if show_controls(one) == path), None)):
            raise WrongState("That file does not clash; look at the run again.")
        store = place.store
        mine = {member: merging.folder.files.get(member) for member in with_side_files(clash)}
        before = await place.read(place.ids.result)
        # With the operator's file as its base, the run either has no change there or replaces that file.
        base = await store.do(store.changed, await place.read(place.ids.base), mine)
        result = await store.do(store.changed, before, mine if keep == "mine" else {})
        left = (await store.do(merge, store, base=base, folder=merging.folder, run=result)).clashes
        if clash in left:
            raise WrongState("One side has a folder there and the other a file; have the agent resolve that.")
        await result_replace(record, result, replace(place.ids, base=base.id), caller)
        if keep == "mine":
            # What it replaces may hold the operator's own corrections, and that is the version to keep at hand.
            record.run.own_changes.untold = [one for one in record.run.own_changes.untold if one != path]
        await note_as_own(record, since=before.id)
        remarks.clashes = list(map(show_controls, left))
    return record.frozen()


async def run_tick_file(*, run_id: UUID, path: str, ticked: bool, caller: Caller) -> Run:
    """Accept leaves out the files that are not ticked."""
    async with acting_on(run_id, "Ticked a file of" if ticked else "Unticked a file of", caller) as record:
        machine.require(record.run.state, machine.IN_HAND)
        if path not in await changed_files_of(record):
            raise NotFound("The run did not change that file; look at it again.")
        own = record.run.own_changes
        own.unticked = sorted({*own.unticked} - {path} if ticked else {*own.unticked, path})
    return record.frozen()


@asynccontextmanager
async def _changing(run_id: UUID, verb: str, caller: Caller) -> AsyncIterator[tuple[Record, InCopy]]:
    async with acting_on(run_id, verb, caller) as record:
        machine.require(record.run.state, machine.IN_HAND)
        place = copy_of(record)
        await put_back_what_was_left_out(record, caller)
        async with destination_of(record).held():
            await notice_saves(record)
            yield record, place


def _is_a_file(path: str, result: Snapshot) -> bool:
    """It would be one, where there is nothing yet."""
    is_link = path in result.files and result.files[path].mode == LINK
    return not (is_link or is_mark(path) or path in result.folders())


async def _put(record: Record, place: InCopy, path: str, content: bytes, caller: Caller) -> None:
    run = record.run
    before = await place.read(place.ids.result)
    check_again_first(run)
    await result_replace(
        record, await place.store.do(place.store.with_content, before, path, content), place.ids, caller
    )
    await note_as_own(record, since=before.id)
    if _has_said_done(run) and (run.is_halted or run.verification.all_checks or run.has_proved_faults):
        _check(record, caller)


def _has_said_done(run: Run) -> bool:
    """An edit must not take a run to review whose agent is in the middle of its work, or has a message to read."""
    return not run.is_halted or (run.stage != Stage.WORK and not run.dialogue.unsent)


def _check(record: Record, caller: Caller) -> None:
    run = record.run
    run.stage = Stage.RECHECK
    record.move(Move.CHECK_AGAIN, caller=caller)
    Runner(record, seat_for(run, even_if_full=True))
