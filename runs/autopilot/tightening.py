"""Makes a new consent hold at once, for the runs that are open under the old one. Hold `scheduling` meanwhile."""

from contextlib import suppress

from core import background
from core.caller import Caller
from core.errors import NotFound
from runs import selectors
from runs.actions.acting import acting_on
from runs.autopilot.selectors import cost_of
from runs.autopilot.terms import hold_to, is_held_to
from runs.engine.runner import RUNS
from runs.machine import Move, Stage
from runs.models import Autopilot, Run
from runs.models.autopilot import LEAST_COST
from runs.places.choice import place_of
from runs.records import Record


async def apply_to_open_runs(autopilot: Autopilot, caller: Caller) -> None:
    own = selectors.open_runs().filter(mission_id=autopilot.mission_id).exclude(consent="")
    runs = await background.in_database(list, own.defer(None))
    is_overdrawn = _is_overdrawn(autopilot, runs, await background.in_database(cost_of, autopilot))
    for run in runs:
        if is_held_to(autopilot, run) and not (is_overdrawn and run.is_at_work):
            continue
        with suppress(NotFound):
            async with acting_on(run.id, "Changed the terms of", caller) as record:
                if is_overdrawn or record.run.terms.allow_more_than(autopilot.terms):
                    await _take_off_work(record, caller)
                hold_to(autopilot, record.run)


def _is_overdrawn(autopilot: Autopilot, runs: list[Run], cost_usd: float) -> bool:
    """Whether more runs are at work, or more money is promised to them, than autopilot now has to give."""
    at_work = [run for run in runs if run.is_at_work]
    promised = sum(run.cost_left for run in at_work)
    return len(at_work) > autopilot.parallel or cost_usd + promised > autopilot.budget + LEAST_COST


async def _take_off_work(record: Record, caller: Caller) -> None:
    """An agent's process keeps the terms that it was started with. The scheduler starts it again, on the new ones."""
    run = record.run
    runner = RUNS.get(run.id)
    # Landing is the operator's own Accept, and has no agent.
    if runner is None or run.stage == Stage.LAND:
        return
    await runner.halt()
    if run.is_at_work:
        await place_of(run).take_result()
        if run.dialogue.asked:
            record.move(Move.REST_UNANSWERED, run.reason, caller=caller)
        else:
            record.move(Move.QUEUE, caller=caller)
