"""Starts a run, once everything that could refuse it has been asked. Call it on the server's loop."""

import asyncio
from collections.abc import Sequence
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any

from agents.drivers import driver_of
from agents.permissions import Network, Permissions
from agents.personas.casting import casting_of
from agents.personas.persona import Casting
from agents.presentation import Presentation
from chat.models import Conversation
from core import background
from core.caller import SERVER, Caller
from core.errors import Busy, InvalidPayload
from core.folders import folder_create
from core.redaction import plain
from core.signals import announce
from missions.deliverables import inner_paths
from missions.document import Goal, Mission
from missions.models import Activity
from missions.services.activity import activity_record
from missions.store import file_repository
from runs import selectors
from runs.actions.acting import seat_for
from runs.actions.choosing import branch_choose, groups_choose
from runs.assignments.choice import assignment_of
from runs.assignments.contract import Contract, proposed, split
from runs.assignments.goal import version_of
from runs.engine import prompts
from runs.engine.runner import Runner
from runs.machine import State
from runs.models import Run
from runs.models.examination import Examiner
from runs.models.parts import Budget, Command, Instructions, Surroundings, Terms, Verification
from runs.places.bounds import can_be_confined, checked_as_writable, require_local_commands
from runs.places.choice import copy_name, place_begin, place_of
from runs.records import Record, lock_of, run_insert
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
    context: str | None = None,
    model: str = "",
    persona: str = "",
    create_folder: bool = False,
    place: str | None = None,
    branch: str = "",
    bring: Sequence[str] | None = None,
    setup: str | None = None,
    check_first: bool | None = None,
    earlier_checks: bool = True,
    examiner: Examiner | None = None,
    permissions: Permissions,
    network: str,
    also_writable: Sequence[Path],
    max_turns: int,
    max_minutes: float,
    max_cost_usd: float,
    caller: Caller,
) -> Run:
    """Only these `checks` and this `setup` are ever run: the ones stored on the mission are proposals."""
    mission = (await background.in_thread(file_repository().read)).mission(mission_id)
    goal = runnable(mission, goal_id)
    place = place or (Run.Place.COPY if branch else usual_place_of(goal))
    is_copy = place == Run.Place.COPY
    if branch and not is_copy:
        raise InvalidPayload.for_fields({"branch": "A run in the folder itself cannot put its work on a branch."})
    folder = await asyncio.to_thread(workspace.resolve)
    writable = await asyncio.to_thread(checked_as_writable, also_writable, workspace=folder, is_in_copy=is_copy)
    run = run_drafted(
        mission,
        goal,
        prompt=prompt,
        contract=contract,
        agent=agent.slug,
        checks=checks or (),
        setup=setup if is_copy else None,
        check_first=is_copy if check_first is None else check_first,
        model=model,
        persona=await asyncio.to_thread(casting_of, persona, agent=agent.slug),
        terms=Terms(Permissions(permissions), Network(network), writable),
        budget=Budget(max_turns, max_minutes, max_cost_usd),
        workspace=str(folder),
        place=place,
        branch=branch,
        examiner=examiner,
    )
    run.verification.keeps_earlier_checks = earlier_checks
    await require_startable(run)
    if create_folder:
        await asyncio.to_thread(folder_create, path=workspace, field="workspace")
    if branch:
        await background.in_thread(branch_choose, mission_id=mission.id, folder=folder, name=branch)
    await background.in_database(groups_choose, folder=folder, groups=bring)
    return await run_begin(run, context=context, checks=checks, setup=setup, caller=caller)


async def require_startable(run: Run) -> None:
    run.surroundings.confined = await asyncio.to_thread(can_be_confined, run)
    await asyncio.to_thread(require_local_commands, run)
    await driver_of(run.agent).require_goal_loop()
    await require_examiner(run.examiner)
    # This is asked again under the lock. Asking now spares a refused run its first snapshot, which can take long.
    await background.in_database(_require_free, run)


async def require_examiner(examiner: Examiner | None) -> None:
    if examiner and examiner.agent:
        await driver_of(examiner.agent).require_program()


async def run_begin(
    run: Run,
    *,
    context: str | None = None,
    checks: Sequence[str] | None = None,
    setup: str | None = None,
    caller: Caller,
) -> Run:
    """Take its first snapshot, store it and set it to work. Its assignment remembers the commands that are given."""
    async with AsyncExitStack() as if_refused, lock_of(run.id):
        seat = seat_for(run)
        if_refused.callback(seat.give_up)
        if_refused.push_async_callback(lambda: place_of(run).forget())
        run.conversation.workspace = str((await place_begin(run)).path)
        assignment = assignment_of(run)
        told = await background.in_thread(assignment.background, edited=context)
        run.conversation.context = place_of(run).text_here(told)
        async with _starting:
            await background.in_database(_require_free, run)
            await background.in_thread(
                assignment.remember, checks=checks, setup=setup, deliverables=None, caller=caller
            )
            await background.in_database(_register, run, caller)
        if_refused.pop_all()
        return Runner(Record(run), seat).record.frozen()


def run_drafted(
    mission: Mission,
    goal: Goal,
    *,
    prompt: str | None = None,
    contract: Contract | None = None,
    agent: str,
    checks: Sequence[str],
    setup: str | None,
    check_first: bool,
    persona: Casting | None,
    **columns: Any,
) -> Run:
    """It is not stored, and has no place yet."""
    body, terms = proposed(mission, goal, prompt)
    if contract is not None:
        # A contract line that was typed into the prompt still counts where its field is empty.
        terms = split(prompt or "")[1] | {field: text for field, text in contract.items() if text}
    title = plain(goal.title)
    scope = selectors.rule_scope_of(mission.id)
    run = Run(
        mission_id=mission.id,
        goal_id=goal.id,
        title=title,
        agent=agent,
        conversation=Conversation(agent=agent, purpose="run", title=title, scope=scope, persona=persona),
        instructions=Instructions(
            prompt=plain(body),
            contract={field: " ".join(plain(text).split()) for field, text in terms.items()},
            goal_version=version_of(goal),
        ),
        surroundings=Surroundings(attended=goal.attended),
        verification=Verification(
            setup=Command(setup) if setup else None,
            checks=[Command(command, label=plain(goal.check_labels.get(command, ""))) for command in checks],
            check_first=check_first,
            deliverables=inner_paths(goal.deliverables),
        ),
        **columns,
    )
    prompts.require_judgeable(run, field="contract")
    return run


async def run_line_up(run: Run) -> None:
    """Store a run in a copy as queued. Its folder is not looked at until it starts."""
    await copy_name(run)
    run.state = State.QUEUED
    run.is_resting = True
    run.conversation.workspace = run.copy
    async with _starting:
        await background.in_database(_register, run, SERVER)


def runnable(mission: Mission, goal_id: str) -> Goal:
    if (goal := mission.goal(goal_id)).is_human:
        raise InvalidPayload.for_fields({"goalId": "This goal is the operator's; only an agent's goal can be run."})
    return goal


def usual_place_of(goal: Goal) -> Run.Place:
    """An attended goal acts outside the folder, for which a copy lacks the remote and the ignored files."""
    return Run.Place.FOLDER if goal.attended else Run.Place.COPY


def run_locking(folder: Path) -> Run | None:
    """The open run that works in these very files, and so keeps out any other that is not in a copy."""
    return next((other for other in selectors.open_runs() if place_of(other).is_locking(folder)), None)


def _require_free(run: Run) -> None:
    if selectors.open_runs().filter(mission_id=run.mission_id, goal_id=run.goal_id, task=run.task_id).exists():
        what = "A merge is under way" if run.in_git.merges else f"This {'task' if run.task_id else 'goal'} has a run"
        raise Busy(f"{what} already; accept or stop that one first.")
    if not run.is_in_copy and (other := run_locking(Path(run.workspace))):
        raise Busy(f'The run of "{other.title[:100]}" works in these files; accept or stop it first, or use a copy.')


def _register(run: Run, caller: Caller) -> None:
    _require_free(run)
    run_insert(run)
    announce(run_moved, Run, run=selectors.run(run.id), caller=caller)
    activity_record(
        action=Activity.Action.RUN, summary=f'Started a run of "{run}"', caller=caller, mission_id=run.mission_id
    )
