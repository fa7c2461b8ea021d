"""What the operator can do with a run. Call these on the server's loop."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from uuid import UUID
from weakref import WeakValueDictionary

from core import background
from core.caller import Caller
from core.errors import InvalidPayload, NotFound, WrongState
from core.redaction import hide_our_tokens
from missions.models import Activity
from missions.services.activity import activity_record
from missions.services.missions import goal_tick
from runs import instructions, machine, selectors
from runs.changes import ChangeTracker
from runs.checks import all_not_yet_run
from runs.leg import Leg
from runs.limits import RUN_LIMITS
from runs.machine import Signal, State
from runs.models import Run
from runs.records import INTERRUPTED, run_note
from runs.runner import Runner

WOKEN_BY_HAND = "Wait no longer. Go on with the goal."

_runners: dict[UUID, Runner] = {}
_locks: WeakValueDictionary[UUID, asyncio.Lock] = WeakValueDictionary()


def run_launch(run: Run) -> None:
    def forget(_: object) -> None:
        if _runners.get(run.id) is runner:
            del _runners[run.id]

    runner = _runners[run.id] = Runner(run)
    runner.task.add_done_callback(forget)


async def run_pause(*, run_id: UUID, caller: Caller) -> Run:
    async with _acting_on(run_id, "Paused", caller) as run:
        await _halt(run, Signal.PAUSE, "You paused it.")
    return run


async def run_resume(*, run_id: UUID, caller: Caller) -> Run:
    async with _acting_on(run_id, "Resumed", caller) as run:
        _go_on(run, Signal.RESUME)
    return run


async def run_stop(*, run_id: UUID, caller: Caller) -> Run:
    async with _acting_on(run_id, "Stopped", caller) as run:
        await _halt(run, Signal.STOP, "You stopped it.")
        await ChangeTracker(run).forget()
    return run


async def run_accept(*, run_id: UUID, caller: Caller) -> Run:
    async with _acting_on(run_id, "Accepted", caller) as run:
        machine.require_signal(run.state, Signal.ACCEPT)
        await background.in_thread(goal_tick, mission_id=run.mission_id, goal_id=run.goal_id, done=True, caller=caller)
        run.move(Signal.ACCEPT)
        await ChangeTracker(run).forget()
    return run


async def run_wake(*, run_id: UUID, caller: Caller) -> Run:
    async with _acting_on(run_id, "Woke", caller) as run:
        machine.require_signal(run.state, Signal.WAKE)
        await _deliver(run, WOKEN_BY_HAND)
    return run


async def run_check(*, run_id: UUID, caller: Caller) -> Run:
    """End a parked run's wait, and go to its checks while its processes still run."""
    async with _acting_on(run_id, "Went to the checks of", caller) as run:
        machine.require_signal(run.state, Signal.WAKE)
        if leg := _leg_of(run):
            leg.declare_done()
            run.move(Signal.WAKE)
    return run


async def run_message(*, run_id: UUID, text: str, caller: Caller) -> Run:
    """It goes before the loop. In review it sends the work back, and on a halted run it waits for the resume."""
    text = hide_our_tokens(text)
    async with _acting_on(run_id, "Sent a message to", caller) as run:
        machine.require(run.state, machine.OPEN)
        await _deliver(run, text)
    return run


async def run_subgoal_add(*, run_id: UUID, text: str, caller: Caller) -> Run:
    text = " ".join(hide_our_tokens(text).split())
    async with _acting_on(run_id, "Added a criterion to", caller) as run:
        machine.require(run.state, machine.LIVE | machine.HALTED)
        if text not in run.subgoals:
            if len(run.subgoals) >= RUN_LIMITS.subgoals:
                raise InvalidPayload.for_fields({"text": f"Remove one first: a run takes {RUN_LIMITS.subgoals}."})
            instructions.require_judgeable(run, also=text, field="text")
            run.subgoals, run.awaits_checks = [*run.subgoals, text], False
            await _rearm(run)
    return run


async def run_subgoal_remove(*, run_id: UUID, text: str, caller: Caller) -> Run:
    async with _acting_on(run_id, "Removed a criterion from", caller) as run:
        machine.require(run.state, machine.LIVE | machine.HALTED)
        if text not in run.subgoals:
            raise NotFound("The run has no such criterion; give its exact text.")
        run.subgoals = [one for one in run.subgoals if one != text]
        run.unsent = [*run.unsent, f"This is no longer needed: {text}"]
        await _rearm(run)
    return run


async def run_answer(
    *, run_id: UUID, request_id: str, allow: bool | None, text: str | None, choices: Sequence[str] = (), caller: Caller
) -> Run:
    async with _acting_on(run_id, "Answered a request in", caller) as run:
        leg = _leg_of(run)
        if not (leg and leg.turn):
            raise WrongState("The run waits for no answer; look at it again.")
        leg.turn.answer(request_id, allow=allow, text=text, choices=choices)
    return run


async def runs_interrupt() -> None:
    async def interrupt(runner: Runner) -> None:
        await runner.halt()
        if runner.run.is_live:
            runner.run.move(Signal.INTERRUPT, INTERRUPTED)
        await run_note(runner.run)

    await asyncio.gather(*map(interrupt, list(_runners.values())))


@asynccontextmanager
async def _acting_on(run_id: UUID, verb: str, caller: Caller) -> AsyncIterator[Run]:
    """One action at a time. While a runner is at work, its copy of the run is the true one."""
    async with _locks.setdefault(run_id, asyncio.Lock()):
        runner = _runners.get(run_id)
        run = runner.run if runner else await background.in_database(selectors.run, run_id)
        yield run
        await asyncio.shield(run_note(run))
    record = {"summary": f'{verb} the run of "{run}"', "mission_id": run.mission_id}
    await background.in_database(activity_record, action=Activity.Action.RUN, caller=caller, **record)


async def _halt(run: Run, signal: Signal, reason: str = "") -> None:
    machine.require_signal(run.state, signal)
    if runner := _runners.get(run.id):
        await runner.halt()
    run.changes = await ChangeTracker(run).changes()
    run.move(signal, reason)


async def _rearm(run: Run) -> None:
    """Have the agent take up a changed goal or a message now. A halted run does so when it is resumed."""
    if runner := _runners.get(run.id):
        await runner.halt()
    if run.is_live:
        run.move(Signal.REARM)
        run_launch(run)
    elif run.state == State.REVIEW:
        run.checks = all_not_yet_run(run)
        _go_on(run, Signal.SEND_BACK)


def _go_on(run: Run, signal: Signal) -> None:
    run.move(signal)
    run.spent_at_renewal, run.retries = list(run.spent), 0
    run_launch(run)


async def _deliver(run: Run, text: str) -> None:
    run.unsent = [*run.unsent, text]
    if run.state == State.WAITING and (leg := _leg_of(run)) and leg.parked:
        # Arming afresh would end the very job that it waits for.
        leg.wake(text)
    else:
        await _rearm(run)


def _leg_of(run: Run) -> Leg | None:
    return runner.leg if (runner := _runners.get(run.id)) else None
