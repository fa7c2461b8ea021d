"""A planning's life. The server owns the work, so a page can come and go. Call these on the server's loop."""

import asyncio
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from uuid import UUID

from django.db import transaction

from agents.drivers import driver_of
from agents.presentation import Presentation
from chat.graphs import grounding
from core import background, live
from core.caller import Caller
from core.errors import OUR_FAULT, InvalidPayload, Refusal, WrongState
from core.jobs import Jobs
from core.redaction import hide_our_tokens, redact
from missions import selectors
from missions.attachments import as_named_in, attachments_require
from missions.document import Mission
from missions.models import Draft, Planning
from missions.planner import tasks
from missions.planner.consult import Progress
from missions.planner.folder_view import view_of_folder
from missions.planner.material import view_of_attachments
from missions.plans.review import review
from missions.plans.revising import what_is_left
from missions.plans.validation import Plan
from missions.services.drafts import draft_create
from missions.store import file_repository

State = Planning.State


PLANNINGS = Jobs[Progress](
    recover=lambda: background.in_database(_halt, "The server stopped while the agent was working.")
)


async def plan_optimize(*, agent: Presentation, caller: Caller, **wish: Any) -> Draft:
    """The planner in one call, without discovery."""
    planning = await _new_planning(agent=agent, **wish)
    plan = await tasks.plan_for(planning)
    return await background.in_database(draft_create, plan=plan, caller=caller, by_agent=True, like=planning)


async def planning_start(*, agent: Presentation, caller: Caller, **wish: Any) -> Planning:
    return await _begin(await _new_planning(agent=agent, **wish), State.ASKING, agent, caller)


async def planning_ask(*, planning_id: UUID, wish: str | None, agent: Presentation | None, caller: Caller) -> Planning:
    """Ask for the questions again, perhaps for a reworded wish."""
    planning = await background.in_database(selectors.planning, planning_id)
    if planning.questions or planning.is_revision:
        raise WrongState("The questions have been asked; answer them, or discard this planning.")
    planning.wish = hide_our_tokens(wish or planning.wish)
    return await _begin(planning, State.ASKING, agent, caller)


async def planning_write(
    *,
    planning_id: UUID,
    answers: Sequence[str] | None,
    wish: str | None,
    instruction: str | None,
    agent: Presentation | None,
    caller: Caller,
) -> Planning:
    """Have the plan written. An empty answer skips its question."""
    planning = await background.in_database(selectors.planning, planning_id)
    if planning.base and (await background.in_database(selectors.latest_version, planning.base)).committed_at:
        raise WrongState("That draft has become a mission; revise the mission instead.")
    if answers is not None and len(answers) not in (0, len(planning.questions)):
        raise InvalidPayload.for_fields({"answers": "Give one for each question, in order. An empty one skips it."})
    planning.answers = planning.answers if answers is None else list(map(hide_our_tokens, answers))
    planning.wish = hide_our_tokens(wish or planning.wish)
    planning.instruction = hide_our_tokens(instruction or planning.instruction)
    return await _begin(planning, State.WRITING, agent, caller)


async def draft_revise(*, draft_id: str, instruction: str | None, agent: Presentation, caller: Caller) -> Planning:
    """Have a new version written. With no instruction, the review's advice is the instruction."""
    base = await background.in_database(selectors.pending_draft, draft_id)
    mission = await background.in_thread(selectors.mission_after, base)
    advice = [f"- {_where(item.field, mission)}: {item.message}" for item in review(mission)]
    if not (instruction or advice):
        raise InvalidPayload.for_fields({"instruction": "Say what to change: the review has no advice."})
    wanted = hide_our_tokens(instruction) if instruction else "\n".join([tasks.FOLLOW_THE_ADVICE, *advice])
    planning = Planning(base=base, instruction=wanted, **base.subject)
    if origin := await background.in_database(selectors.planning_behind, base):
        planning.wish, planning.questions, planning.answers = origin.wish, origin.questions, origin.answers
        planning.grounding = origin.grounding
    return await _begin(planning, State.WRITING, agent, caller)


async def mission_replan(*, mission_id: str | None, instruction: str, agent: Presentation, caller: Caller) -> Planning:
    """Have the open goals planned again. The mission changes only when the draft that this gives is committed."""
    mission = (await background.in_thread(file_repository().read)).mission(mission_id)
    if all(goal.done for goal in mission.goals):
        raise WrongState("Every goal is done, so nothing is left to revise; edit the mission to add a goal.")
    planning = Planning(instruction=hide_our_tokens(instruction), revises=mission.id, baseline=what_is_left(mission))
    if mission.workspace:
        planning.grounding = await asyncio.to_thread(view_of_folder, Path(mission.workspace))
    return await _begin(planning, State.WRITING, agent, caller)


async def planning_cancel(*, planning_id: UUID) -> Planning:
    """Stop the agent, and keep all that the operator wrote."""
    if await PLANNINGS.cancel(planning_id):
        await background.in_database(_halt, "You cancelled it.", pk=planning_id)
    return await background.in_database(selectors.planning, planning_id)


async def planning_discard(*, planning_id: UUID) -> None:
    await background.in_database((await planning_cancel(planning_id=planning_id)).delete)
    live.changes.ring()


async def revisions_abandon() -> None:
    """Stop the agents that are revising a draft which has since been committed or discarded."""
    for planning_id in PLANNINGS.states():
        if not await background.in_database(selectors.unfinished_plannings().filter(pk=planning_id).exists):
            await PLANNINGS.cancel(planning_id)
            await background.in_database(_halt, "The draft was committed meanwhile.", pk=planning_id)


async def _new_planning(
    *, wish: str, graph_id: str, agent: Presentation, workspace: Path | None = None, attachments: Sequence[UUID] = ()
) -> Planning:
    planning = Planning(
        wish=hide_our_tokens(wish), agent=agent.slug, attachments=[*map(str, dict.fromkeys(attachments))]
    )
    files = await asyncio.to_thread(attachments_require, planning.attachments)
    shown = []
    if graph_id:
        project = await grounding.ready_project(graph_id)
        shown += [await grounding.summary(project), await grounding.findings(project, wish)]
        planning.workspace = project.workspace
    if workspace:
        shown.append(await asyncio.to_thread(view_of_folder, workspace))
        planning.workspace = str(workspace)
    folder = Path(planning.workspace) if planning.workspace else None
    shown.append(await view_of_attachments(await asyncio.to_thread(as_named_in, folder, files)))
    planning.grounding = "\n\n".join(filter(None, shown))
    return planning


def _where(field: str, mission: Mission) -> str:
    """A revision lacks the goals that are done, so a goal's place in it is not its place in the mission."""

    def among_open_goals(found: re.Match[str]) -> str:
        return str(sum(not goal.done for goal in mission.goals[: int(found[0])]))

    return re.sub(r"(?<=^mini_goals\.)\d+", among_open_goals, field)


async def _begin(planning: Planning, state: Planning.State, agent: Presentation | None, caller: Caller) -> Planning:
    await driver_of(agent.slug if agent else planning.agent).require_program()
    if planning.state != State.WAITING or planning.id in PLANNINGS:
        raise WrongState("This planning does not wait for you now; look at it again.")
    planning.agent, planning.state, planning.problem = agent.slug if agent else planning.agent, state, ""
    progress = Progress()
    # The job starts before the save is awaited, so that a second click finds it and is refused.
    saved = background.spawn(background.in_database(planning.save))
    PLANNINGS.start(planning.id, _work(planning, saved, progress, caller), progress)
    await asyncio.shield(saved)
    live.changes.ring()
    return planning


async def _work(planning: Planning, saved: asyncio.Task[None], progress: Progress, caller: Caller) -> None:
    await asyncio.shield(saved)
    try:
        if planning.state == State.ASKING:
            questions = await tasks.questions_for(planning, progress)
            await background.in_database(_store_questions, planning, questions)
        else:
            await background.in_database(_deliver, planning, await tasks.plan_for(planning, progress), caller)
    except Refusal as refusal:
        await background.in_database(_halt, redact(refusal.message, 600), pk=planning.id)
    except Exception:
        await background.in_database(_halt, OUR_FAULT, pk=planning.id)
        raise


def _store_questions(planning: Planning, questions: list[str]) -> None:
    Planning.objects.filter(pk=planning.id).update(state=State.WAITING, questions=questions)
    live.changes.ring()


def _halt(problem: str, **which: Any) -> None:
    working = Planning.objects.filter(state__in=(State.ASKING, State.WRITING), **which)
    working.update(state=State.WAITING, problem=problem)
    live.changes.ring()


def _deliver(planning: Planning, plan: Plan, caller: Caller) -> None:
    with transaction.atomic():
        # It is gone if the draft that it revises was discarded meanwhile.
        if (row := Planning.objects.filter(pk=planning.id)).exists():
            # If the draft was edited meanwhile, this must not take that edit's place, so it stands alone.
            follows = selectors.pending_drafts().filter(pk=planning.base_id).first() if planning.base_id else None
            draft = draft_create(plan=plan, caller=caller, follows=follows, by_agent=True, like=planning)
            row.update(state=State.DONE, draft=draft)
