"""Brings the changes of the folder, and of the work that a run builds on, into its copy."""

from uuid import UUID

from agents.drivers import driver_of
from core import background
from core.caller import SERVER, Caller
from core.errors import WrongState
from core.redaction import show_controls
from runs import machine
from runs.actions.accepting import foundations_in_review
from runs.actions.acting import acting_on, carry_on_renewed, note_as_reviewed, seat_for
from runs.engine import prompts
from runs.engine.groundwork import older_work_note
from runs.engine.own_changes import notice_saves
from runs.landing.changing import catch_up
from runs.landing.choice import destination_of
from runs.machine import Move
from runs.models import Run
from runs.models.parts import Foundation
from runs.places.base import NO_COPY
from runs.places.choice import place_of
from runs.places.in_copy import InCopy
from runs.places.made_from import note_made_from
from runs.review.foundations import as_foundation
from runs.review.older_work import changed_under
from runs.verifying.earlier_checks import take_on_earlier_checks
from runs.verifying.verifiers import forget_findings


async def run_update(*, run_id: UUID, caller: Caller, foundations: list[Foundation] | None = None) -> Run:
    """The agent is paid only if the goals before it have changed, for a clash, or for a check that then fails."""
    async with acting_on(run_id, "Updated the copy of", caller) as record:
        run = record.run
        place = place_of(run)
        machine.require_move(run.state, Move.SEND_BACK)
        driver_of(run.agent)
        if foundations is None:
            foundations = list(map(as_foundation, await foundations_in_review(run)))
        async with destination_of(record).held():
            await notice_saves(record)
            merging = await place.merging(foundations)
            if merging is None:
                raise WrongState(NO_COPY)
            # Once the copy has changed it is too late to refuse, since someone must then resolve its clashes.
            seat_for(run).give_up()
            if caller != SERVER:
                note_as_reviewed(run)
            run.verification.clashed.extend(map(show_controls, merging.clashes))
            assert isinstance(place, InCopy)
            made_from = await place.read(place.ids.made_from or place.ids.base)
            await catch_up(record, merging, caller)
        if changed := await background.in_database(changed_under, run):
            note = await older_work_note(run, changed, store=place.store, then=made_from, now=merging.folder)
            run.dialogue.unsent.append(note)
        await note_made_from(run)
        place.ids.made_from = place.ids.base
        await take_on_earlier_checks(run)
        if merging.clashes:
            run.dialogue.unsent.append(prompts.clashes_note(run, merging.clashes))
        forget_findings(run)
        await carry_on_renewed(record, Move.SEND_BACK, caller, even_if_full=True)
    return record.frozen()
