"""Starts a run, once everything that could refuse it has been asked. Call it on the server's loop."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from agents.drivers import DRIVERS
from agents.presentation import Presentation
from chat.models import Conversation
from core import background
from core.caller import Caller
from core.errors import Busy, InvalidPayload
from core.redaction import hide_our_tokens, strip_controls
from core.signals import announce
from missions.document import Goal, Mission
from missions.models import Activity
from missions.services.activity import activity_record
from missions.services.edits import mission_change
from missions.store import file_repository
from runs import instructions, selectors
from runs.checks import not_yet_run
from runs.contract import Contract, proposed, split
from runs.models import Run
from runs.places import place_of
from runs.records import Record, run_insert
from runs.runner import Runner
from runs.services import lock_of, seat_for
from runs.signals import run_moved

_starting = asyncio.Lock()


async def run_start(
    *,
    mission_id: str | None,
    goal_id: str,
    agent: Presentation,
    workspace: Path,
    prompt: str | None,
    contract: Contract | None,
    checks: Sequence[str] | None,
    model: str = "",
    yolo: bool,
    max_turns: int,
    max_minutes: float,
    max_cost_usd: float,
    caller: Caller,
) -> Run:
    """Only these `checks` are ever run: the ones stored on the goal are proposals."""
    mission = (await background.in_thread(file_repository().read)).mission(mission_id)
    goal = runnable(mission, goal_id)
    body, terms = proposed(mission, goal, prompt)
    if contract is not None:
        # A contract line that was typed into the prompt still counts where its field is empty.
        terms = split(prompt or "")[1] | {field: text for field, text in contract.items() if text}
    title = _plain(goal.title)
    run = Run(
        mission_id=mission.id,
        goal_id=goal.id,
        title=title,
        agent=agent.slug,
        model=model,
        yolo=yolo,
        workspace=str(workspace),
        conversation=Conversation(agent=agent.slug, purpose="run", title=title),
        prompt=_plain(body),
        contract={field: " ".join(_plain(text).split()) for field, text in terms.items()},
        checks=[not_yet_run(command) for command in checks or ()],
        max_turns=max_turns,
        max_minutes=max_minutes,
        max_cost_usd=max_cost_usd,
    )
    run.conversation.workspace = str(place_of(run).path)
    instructions.require_judgeable(run, field="contract")
    await DRIVERS[agent.slug].require_goal_loop()
    async with _starting, lock_of(run.id):
        seat = seat_for(run)
        try:
            await background.in_thread(_register, run, mission, goal, checks, caller)
        except BaseException:
            seat.give_up()
            raise
        return Runner(Record(run), seat).record.snapshot()


def runnable(mission: Mission, goal_id: str) -> Goal:
    if (goal := mission.goal(goal_id)).is_human:
        raise InvalidPayload.for_fields({"goalId": "This goal is the operator's; only an agent's goal can be run."})
    return goal


def _register(run: Run, mission: Mission, goal: Goal, checks: Sequence[str] | None, caller: Caller) -> None:
    if selectors.open_runs().filter(mission_id=run.mission_id, goal_id=run.goal_id).exists():
        raise Busy("This goal has a run already; accept or stop that one first.")
    for other in selectors.open_runs():
        if place_of(run).clashes_with(place_of(other)):
            raise Busy(f'The run of "{other.title[:100]}" works in these files; accept or stop it first.')

    def remember(current: Mission) -> Mission:
        stored = current.goal(goal.id)
        with_checks = stored if checks is None else replace(stored, checks=tuple(checks))
        return replace(current.with_goal(with_checks), workspace=str(place_of(run).folder))

    summary_prefix = "Stored a run's folder and checks in"
    mission_change(
        mission_id=mission.id,
        change=remember,
        action=Activity.Action.EDIT,
        summary_prefix=summary_prefix,
        caller=caller,
    )
    run.conversation.context = instructions.background_of(selectors.accepted_before(mission, goal))
    run_insert(run)
    announce(run_moved, Run, run=selectors.run(run.id), caller=caller)
    activity_record(
        action=Activity.Action.RUN, summary=f'Started a run of "{run}"', caller=caller, mission_id=mission.id
    )


def _plain(text: str) -> str:
    return hide_our_tokens(strip_controls(text))
