"""What the operator does with tasks. Call these on the server's loop."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from copy import deepcopy
from pathlib import Path
from typing import Any
from uuid import UUID

from django.utils import timezone

from agents.permissions import Network, Permissions
from agents.personas.casting import casting_of
from agents.presentation import Presentation
from chat.models import Conversation
from core import background, live
from core.caller import Caller
from core.confinement import methods
from core.errors import Busy, InvalidPayload, WrongState
from core.folders import folder_create
from core.redaction import plain
from missions.attachments import attachments_place
from missions.errors import ConfirmationRequired
from missions.models import Activity
from missions.services.activity import activity_record
from missions.store import file_repository
from runs.actions.choosing import branch_choose, groups_choose
from runs.actions.deleting import run_delete
from runs.actions.starting import require_startable, run_begin
from runs.assignments.contract import Contract
from runs.engine import prompts
from runs.models import Run, Task
from runs.models.parts import Budget, Command, Dialogue, Instructions, Terms, Verification
from runs.models.task import Repeat
from runs.places.bounds import checked_as_writable
from runs.places.choice import why_no_copy
from runs.records import lock_of
from runs.selectors import rule_scope_of
from runs.tasks import selectors


async def task_create(
    *,
    text: str,
    mission_id: str | None,
    workspace: Path,
    create_folder: bool,
    attachments: Sequence[str],
    bring: Sequence[str] | None,
    agent: Presentation,
    persona: str,
    contract: Contract | None,
    place: str,
    setup: str | None,
    checks: Sequence[str] | None,
    check_first: bool | None,
    earlier_checks: bool,
    permissions: Permissions,
    network: str,
    also_writable: Sequence[Path],
    max_turns: int,
    max_minutes: float,
    max_cost_usd: float,
    caller: Caller,
    **columns: Any,
) -> UUID:
    """One that does not repeat starts at once, and is not kept if that is refused."""
    if mission_id is not None:
        (await background.in_thread(file_repository().read)).mission(mission_id)
    folder = await asyncio.to_thread(workspace.resolve)
    is_in_copy = place == Run.Place.COPY
    writable = await asyncio.to_thread(checked_as_writable, also_writable, workspace=folder, is_in_copy=is_in_copy)
    task = Task(
        text=plain(text),
        mission_id=mission_id or "",
        workspace=str(folder),
        is_in_copy=is_in_copy,
        agent=agent.slug,
        persona=await asyncio.to_thread(casting_of, persona, agent=agent.slug),
        contract={field: " ".join(plain(words).split()) for field, words in (contract or {}).items() if words},
        terms=Terms(Permissions(permissions), Network(network), writable),
        budget=Budget(max_turns, max_minutes, max_cost_usd),
        verification=Verification(
            setup=Command(setup) if setup and is_in_copy else None,
            checks=list(map(Command, checks or ())),
            check_first=is_in_copy if check_first is None else check_first,
            keeps_earlier_checks=earlier_checks,
        ),
        **columns,
    )
    await require_startable(_run_of(task))
    if task.repeat:
        await require_fit_to_repeat(task)
        task.next_at = task.repeat.first_after(timezone.now())
    if create_folder:
        await asyncio.to_thread(folder_create, path=workspace, field="workspace")
    if is_in_copy and (problem := await why_no_copy(folder)):
        raise InvalidPayload.for_fields({"workspace": f"{problem} A task works in a copy of its folder."})
    if task.branch:
        await background.in_thread(branch_choose, mission_id=task.mission_id, folder=folder, name=task.branch)
    await background.in_database(groups_choose, folder=folder, groups=bring)
    task.attached = await asyncio.to_thread(attachments_place, attachments, folder=folder)
    await background.in_database(task.save)
    if task.repeat:
        await log("Set the times of", task, caller)
        return task.id
    try:
        await run_start_for(task, caller)
    except BaseException:
        await background.in_database(Task.objects.filter(pk=task.id, runs=None).delete)
        raise
    return task.id


@asynccontextmanager
async def holding(task_id: UUID) -> AsyncIterator[Task]:
    """One action at a time, on the task as it is by then."""
    async with lock_of(task_id):
        yield await background.in_database(selectors.task, task_id)


async def task_run(*, task_id: UUID, caller: Caller) -> None:
    async with holding(task_id) as task:
        await run_start_for(task, caller)
        await note_on(task, skipped_at=None, problem="")


async def task_pause(*, task_id: UUID, caller: Caller) -> None:
    """A run that has begun goes on."""
    async with holding(task_id) as task:
        _repeat_of(task)
        await note_on(task, next_at=None, skipped_at=None, problem="")
    await log("Paused", task, caller)


async def task_resume(*, task_id: UUID, caller: Caller) -> None:
    """The times that passed while it was paused are not made up for."""
    async with holding(task_id) as task:
        next_at = task.next_at or _repeat_of(task).first_after(timezone.now())
        await require_fit_to_repeat(task)
        await note_on(task, next_at=next_at, skipped_at=None, problem="")
    await log("Resumed", task, caller)


async def task_delete(*, task_id: UUID, caller: Caller) -> None:
    """Its runs go with it. What they put in the folder stays."""
    async with holding(task_id) as task:
        if await background.in_database(selectors.has_an_open_run, task):
            raise Busy("This task has a run; accept or stop that one first.")
        for run_id in await background.in_database(list, task.runs.values_list("id", flat=True)):
            await run_delete(run_id=run_id, caller=caller)
        await background.in_database(Task.objects.filter(pk=task_id).delete)
    await log("Deleted", task, caller)


async def require_fit_to_repeat(task: Task) -> None:
    if await has_ended_with_its_mission(task):
        raise WrongState("This mission is no longer under way, and a task that belongs to it ends with it.")
    if await asyncio.to_thread(methods.method_here) is None and not task.unconfined:
        raise ConfirmationRequired(
            f"{methods.UNAVAILABLE} `mission-control doctor` gives the fix. "
            'To let its agent change any file of yours, make the task with "unconfined": true.'
        )


async def has_ended_with_its_mission(task: Task) -> bool:
    """It refuses if the mission is not in the file, since that may come back."""
    if not task.mission_id:
        return False
    store = await background.in_thread(file_repository().read)
    mission = store.mission(task.mission_id)
    return mission.is_settled or not store.is_in_progress(mission)


async def note_on(task: Task, **columns: object) -> None:
    await background.in_database(Task.objects.filter(pk=task.id).update, **columns)
    live.changes.ring()


async def log(verb: str, task: Task, caller: Caller) -> None:
    logged = {"summary": f'{verb} the task "{task}"', "mission_id": task.mission_id}
    await background.in_database(activity_record, action=Activity.Action.RUN, caller=caller, **logged)
    live.changes.ring()


async def run_start_for(task: Task, caller: Caller) -> None:
    if not await asyncio.to_thread(Path(task.workspace).is_dir):
        raise WrongState(f"The task's folder, {task.workspace}, is not there. Put it back, or make a new task.")
    run = _run_of(task)
    await require_startable(run)
    await run_begin(run, caller=caller)


def _run_of(task: Task) -> Run:
    """It is not stored, and has no place yet."""
    title = str(task)
    scope = rule_scope_of(task.mission_id) if task.mission_id else selectors.rule_scope_of(task)
    same = ("mission_id", "agent", "model", "workspace", "branch", "terms", "budget", "verification", "examiner")
    run = Run(
        **{name: deepcopy(getattr(task, name)) for name in same},
        task_id=task.id,
        title=title,
        place=Run.Place.COPY if task.is_in_copy else Run.Place.FOLDER,
        conversation=Conversation(agent=task.agent, purpose="run", title=title, scope=scope, persona=task.persona),
        instructions=Instructions(prompts.with_attached(task.text, task.attached), dict(task.contract)),
        dialogue=Dialogue(awaits_new_files=bool(task.attached), attached=list(task.attached)),
    )
    prompts.require_judgeable(run, field="contract")
    return run


def _repeat_of(task: Task) -> Repeat:
    if not task.repeat:
        raise WrongState("This task does not repeat. To pause or resume its work, do that to its run.")
    return task.repeat
