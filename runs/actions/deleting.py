"""Removes a run with its transcript, copy and snapshots. Call these on the server's loop."""

from uuid import UUID

from django.db import transaction

from chat.models import Conversation
from chat.services import conversation_delete
from core import background
from core.caller import Caller
from runs import machine, selectors
from runs.actions.acting import log_action
from runs.landing.choice import destination_of
from runs.machine import Stage, State
from runs.models import PastCost, Run, Task
from runs.places.choice import place_of
from runs.records import Record, lock_of


async def run_delete(*, run_id: UUID, caller: Caller) -> None:
    async with lock_of(run_id):
        run = await background.in_database(selectors.run, run_id)
        machine.require(run.state, frozenset(State) - machine.OPEN)
        # A change to its files that was broken off is repaired first, since that may need its snapshots.
        async with destination_of(Record(run)).held():
            await background.in_database(_delete, run)
            await place_of(run).forget()
    await log_action("Deleted", run, caller)


async def run_withdraw(*, run_id: UUID) -> None:
    """Remove a run that autopilot lined up and that is no longer free to start. Its goal can be lined up again."""
    async with lock_of(run_id):
        run = await background.in_database(selectors.run, run_id)
        if run.is_unbegun and not run.is_at_work:
            await background.in_database(_withdraw, run)
            await place_of(run).forget()


@transaction.atomic
def _withdraw(run: Run) -> None:
    _delete(run)
    selectors.consent_for(run).update(is_used=False)


@transaction.atomic
def _delete(run: Run) -> None:
    if run.stage != Stage.PREPARE:
        PastCost.objects.create(mission_id=run.mission_id, cost_usd=run.cost_usd, was_on_autopilot=bool(run.consent))
    Run.objects.filter(pk=run.id).delete()
    if run.task_id:
        Task.objects.filter(pk=run.task_id, repeat__isnull=True, runs=None).delete()
    for conversation in (run.conversation, *Conversation.objects.filter(scope=selectors.examiners_scope_of(run))):
        conversation_delete(conversation=conversation)
