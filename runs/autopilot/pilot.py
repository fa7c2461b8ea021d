"""Carries out what the scheduler says, and wakes the runs whose wait for their provider is over.

It looks whenever something has changed, and otherwise sleeps until the next such wait ends, or a goal's date comes.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import date, datetime
from functools import partial
from pathlib import Path
from uuid import UUID

from django.db.models import Min
from django.utils import timezone

from chat.models import Conversation
from core import background
from core.caller import SERVER
from core.errors import Busy, NotFound, Refusal, WrongState
from missions import dates
from missions.store import file_repository
from runs import machine
from runs.actions.acting import acting_on, carry_on, halt, scheduling, seat_for
from runs.actions.deleting import run_withdraw
from runs.actions.starting import run_line_up
from runs.actions.updating import run_update
from runs.assignments.choice import assignment_of
from runs.autopilot.scheduler import Act, Situation, Step, schedule
from runs.autopilot.selectors import first_start_date, missions_to_act_in, situation_to_act_in
from runs.autopilot.services import state_set
from runs.autopilot.terms import hold_to, run_under
from runs.copies.rewrite import require_whole
from runs.engine.runner import Runner
from runs.limits import RUN_LIMITS
from runs.machine import Move, Stage, State
from runs.models import Autopilot, Run
from runs.places.choice import place_of
from runs.records import lock_of

logger = logging.getLogger(__name__)


async def catch_up() -> datetime | None:
    """Gives the time at which it must look again, even if nothing has changed."""
    postponed = Run.objects.filter(state=State.WAITING, resume_at__isnull=False)
    now = timezone.now()
    for run_id in await background.in_database(list, postponed.filter(resume_at__lte=now).values_list("id")):
        await _try(partial(_wake, *run_id))
    # Each step changes what the next should be, so the scheduler is asked again after each.
    while await _take_a_step():
        pass
    later = await background.in_database(postponed.filter(resume_at__gt=now).aggregate, first=Min("resume_at"))
    moments = (later["first"], await _next_start(after=timezone.localdate(now)))
    return min(filter(None, moments), default=None)


async def _next_start(*, after: date) -> datetime | None:
    if not await background.in_database(missions_to_act_in):
        return None
    store = await background.in_thread(file_repository().read)
    day = await background.in_database(first_start_date, store, after=after)
    return dates.start_of(day) if day else None


async def _take_a_step() -> bool:
    for mission_id in await background.in_database(missions_to_act_in):
        async with scheduling(mission_id):
            if await _take_a_step_in(mission_id):
                return True
    return False


async def _take_a_step_in(mission_id: str) -> bool:
    store = await background.in_thread(file_repository().read)
    situation = await background.in_database(situation_to_act_in, store, mission_id)
    if situation is None:
        return False
    for step in schedule(situation).steps:
        run = situation.runs.get(step.goal_id)
        is_in_other_hands = run and lock_of(run.id).locked()
        if not is_in_other_hands and await _try(partial(_STEPS[step.act], situation, step)):
            return True
    return False


async def _try(work: Callable[[], Awaitable[None]]) -> bool:
    """A refusal means that the operator came between, or that every seat is taken. Either is a change to come."""
    try:
        await work()
    except (Busy, NotFound, WrongState):
        return False
    except Refusal as refusal:
        logger.error("Autopilot could not go on: %s", refusal.message)
        return False
    return True


async def _wake(run_id: UUID) -> None:
    async with acting_on(run_id, "Woke", SERVER) as record:
        if record.run.resume_at:
            await carry_on(record, Move.WAKE, SERVER, even_if_full=True)


async def _pause_all(situation: Situation, step: Step) -> None:
    await background.in_database(state_set, situation.autopilot, Autopilot.State.PAUSED, SERVER, reason=step.reason)


async def _line_up(situation: Situation, step: Step) -> None:
    try:
        await run_line_up(run_under(situation.consents[step.goal_id], situation.mission))
    except Busy:
        raise
    except Refusal as refusal:
        await _pause_all(situation, Step(Act.PAUSE_ALL, reason=refusal.message))


async def _withdraw(situation: Situation, step: Step) -> None:
    await run_withdraw(run_id=situation.runs[step.goal_id].id)


async def _let_go(situation: Situation, step: Step) -> None:
    async with acting_on(situation.runs[step.goal_id].id, "Paused", SERVER) as record:
        machine.require(record.run.state, frozenset({State.QUEUED}))
        await halt(record, Move.PAUSE, "Its goal is no longer on autopilot. Resume it to go on by hand.", SERVER)


async def _give_up(situation: Situation, step: Step) -> None:
    async with acting_on(situation.runs[step.goal_id].id, "Paused", SERVER) as record:
        record.move(Move.GIVE_UP, f"The server went down {RUN_LIMITS.crashes} times in a row during this run.")


async def _requeue(situation: Situation, step: Step) -> None:
    async with acting_on(situation.runs[step.goal_id].id, "Resumed", SERVER) as record:
        machine.require(record.run.state, frozenset({State.INTERRUPTED}))
        record.move(Move.QUEUE)


async def _launch(situation: Situation, step: Step) -> None:
    await asyncio.to_thread(require_whole, Path(situation.autopilot.workspace))
    async with acting_on(situation.runs[step.goal_id].id, "Gave its turn to", SERVER) as record:
        run = record.run
        machine.require(run.state, frozenset({State.QUEUED}))
        if run.stage == Stage.PREPARE:
            run.stacking.builds_on = step.foundations
            told = await background.in_thread(assignment_of(run).background)
            conversation = Conversation.objects.filter(pk=run.conversation_id)
            await background.in_database(conversation.update, context=place_of(run).text_here(told))
        seat = seat_for(run)
        hold_to(situation.autopilot, run)
        run.budget.cost_ceiling = run.spent.cost_usd + step.share_usd
        record.move(Move.GO_ON)
        Runner(record, seat)


async def _bring_up_to_date(situation: Situation, step: Step) -> None:
    run_id = situation.runs[step.goal_id].id
    try:
        await run_update(run_id=run_id, caller=SERVER, foundations=step.foundations)
    except Busy:
        raise
    except Refusal as refusal:
        async with acting_on(run_id, "Could not update", SERVER) as record:
            record.run.stacking.clashed_on = step.foundations
            record.run.reason = refusal.message


_STEPS: dict[Act, Callable[[Situation, Step], Awaitable[None]]] = {
    Act.PAUSE_ALL: _pause_all,
    Act.WITHDRAW: _withdraw,
    Act.LET_GO: _let_go,
    Act.GIVE_UP: _give_up,
    Act.LINE_UP: _line_up,
    Act.REQUEUE: _requeue,
    Act.LAUNCH: _launch,
    Act.BRING_UP_TO_DATE: _bring_up_to_date,
}
