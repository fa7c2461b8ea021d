"""What the operator tells autopilot. Call the async functions on the server's loop."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from django.db import transaction
from django.utils import timezone

from agents.driver import AgentUnavailable
from agents.drivers import driver_of
from agents.personas.casting import casting_of
from agents.presentation import Presentation
from core import background
from core.caller import Caller
from core.confinement import methods
from core.errors import Conflict, InvalidPayload, NotFound, WrongState
from core.folders import folder_create
from missions.document import Mission
from missions.errors import ConfirmationRequired
from missions.models import Activity
from missions.services.activity import activity_record
from missions.services.edits import mission_change
from missions.store import file_repository
from runs import selectors
from runs.actions.acting import acting_on, halt, scheduling
from runs.actions.choosing import branch_choose, groups_choose
from runs.actions.starting import require_examiner
from runs.autopilot.selectors import cost_of
from runs.autopilot.terms import as_shown, may_run_unattended, run_under, terms_of
from runs.autopilot.tightening import apply_to_open_runs
from runs.machine import Move, Stage, State
from runs.models import Autopilot, Consent
from runs.places.bounds import checked_as_writable
from runs.places.choice import why_no_copy


@dataclass(frozen=True)
class Choice:
    """What the operator chose for one goal."""

    goal_id: str
    agent: Presentation | None = None
    checks: Sequence[str] | None = None
    persona: str | None = None
    # `as_shown` of the goal on the page that they read.
    version: str = ""


async def autopilot_start(
    *,
    mission_id: str | None,
    goals: Sequence[Choice],
    workspace: Path,
    create_folder: bool,
    setup: str | None,
    agent: Presentation,
    model: str = "",
    persona: str = "",
    also_writable: Sequence[Path],
    bring: Sequence[str] | None = None,
    caller: Caller,
    **terms: Any,
) -> str:
    """Gives the mission's id. Only these checks and this `setup` are ever run, with the prompts as they are now."""
    store = await background.in_thread(file_repository().read)
    mission = store.mission(mission_id)
    if not store.is_in_progress(mission) or mission.is_settled:
        raise WrongState("This mission is not under way; make it active first.")
    folder = await asyncio.to_thread(workspace.resolve)
    autopilot = Autopilot(mission_id=mission.id, workspace=str(folder), setup=setup or "", **terms)
    autopilot.also_writable = await asyncio.to_thread(
        checked_as_writable, also_writable, workspace=folder, is_in_copy=True
    )
    await asyncio.to_thread(_require_confinement_or_agreement, autopilot)
    consents = [await asyncio.to_thread(_consent, autopilot, choice, agent, model, persona) for choice in goals]
    _require_fit(mission, goals, consents)
    await _require_able_agents(consents)
    await require_examiner(autopilot.examiner)
    if create_folder:
        await asyncio.to_thread(folder_create, path=workspace, field="workspace")
    if problem := await why_no_copy(folder):
        raise InvalidPayload.for_fields({"workspace": f"{problem} Autopilot works only in copies."})
    if autopilot.branch:
        await background.in_thread(branch_choose, mission_id=mission.id, folder=folder, name=autopilot.branch)

    def with_the_commands(current: Mission) -> Mission:
        current = _with_the_checks(current, goals, as_read=mission)
        branch = autopilot.branch or current.branch
        return replace(current, workspace=str(folder), branch=branch, setup=current.setup if setup is None else setup)

    async with scheduling(mission.id):
        mission = await background.in_thread(
            mission_change,
            mission_id=mission.id,
            change=with_the_commands,
            summary_prefix="Stored autopilot's folder and checks in",
            caller=caller,
        )
        await background.in_database(groups_choose, folder=folder, groups=bring)
        await background.in_database(_replace, autopilot, consents, mission, caller)
        await apply_to_open_runs(autopilot, caller)
    return mission.id


async def autopilot_approve(*, mission_id: str, choice: Choice, caller: Caller) -> None:
    """Adds one goal, on the terms that the others have. Unless it names an agent, it gets that of the first."""
    mission = (await background.in_thread(file_repository().read)).mission(mission_id)
    async with scheduling(mission_id):
        autopilot = await background.in_database(_not_stopped, mission_id)
        first = await background.in_database(autopilot.consents.earliest, "id")
        consent = await asyncio.to_thread(_consent, autopilot, choice, first.presentation, first.model, "")
        _require_fit(mission, [choice], [consent])
        await _require_able_agents([consent])
        mission = await background.in_thread(
            mission_change,
            mission_id=mission_id,
            change=partial(_with_the_checks, goals=[choice], as_read=mission),
            summary_prefix="Stored a goal's checks in",
            caller=caller,
        )
        await background.in_database(_add, consent, mission, caller)


async def autopilot_pause(*, mission_id: str, caller: Caller) -> None:
    """It starts nothing more. Runs that are at work go on to their review."""
    async with scheduling(mission_id):
        autopilot = await background.in_database(_not_stopped, mission_id)
        await background.in_database(state_set, autopilot, Autopilot.State.PAUSED, caller)


async def autopilot_resume(*, mission_id: str, caller: Caller) -> None:
    """A budget that is spent is renewed."""
    async with scheduling(mission_id):
        autopilot = await background.in_database(_not_stopped, mission_id)
        await asyncio.to_thread(_require_confinement_or_agreement, autopilot)
        if autopilot.is_spent_at(cost := await background.in_database(cost_of, autopilot)):
            autopilot.cost_at_renewal = cost
        await background.in_database(state_set, autopilot, Autopilot.State.ON, caller)


async def autopilot_stop(*, mission_id: str, caller: Caller) -> None:
    """It takes the consent back, and pauses the runs. No work is thrown away, and a question still waits."""
    async with scheduling(mission_id):
        autopilot = await background.in_database(_not_stopped, mission_id)
        await background.in_database(state_set, autopilot, Autopilot.State.OFF, caller)
        going = selectors.open_runs().filter(mission_id=mission_id, state__in=(State.RUNNING, State.WAITING))
        # Landing is the operator's own Accept.
        for run in await background.in_database(list, going.exclude(consent="").exclude(stage=Stage.LAND)):
            with suppress(WrongState):
                async with acting_on(run.id, "Paused", caller) as record:
                    await halt(record, Move.PAUSE, "You stopped autopilot.", caller)


def autopilot_retry(*, mission_id: str, goal_id: str, caller: Caller) -> None:
    """Gives a goal another run, on the terms that it had."""
    if not _not_stopped(mission_id).consents.filter(goal_id=goal_id).update(is_used=False):
        raise NotFound("That goal is not on autopilot; approve it first.")
    _log("Asked autopilot for another run of a goal", mission_id, caller)


def state_set(autopilot: Autopilot, state: Autopilot.State, caller: Caller, *, reason: str = "") -> None:
    autopilot.state = state
    autopilot.reason = reason
    autopilot.changed_at = timezone.now()
    autopilot.save(update_fields=["state", "reason", "changed_at", "cost_at_renewal"])
    _log(f"Autopilot is now {state}. {reason}".strip(), autopilot.mission_id, caller)


def _consent(autopilot: Autopilot, choice: Choice, agent: Presentation, model: str, persona: str) -> Consent:
    """A model belongs to one agent, so a goal that has the other agent gets that one's own."""
    chosen = choice.agent or agent
    return Consent(
        autopilot=autopilot,
        goal_id=choice.goal_id,
        agent=chosen.slug,
        model=model if chosen == agent else "",
        checks=list(choice.checks or ()),
        persona=casting_of(persona if choice.persona is None else choice.persona, agent=chosen.slug),
    )


def _require_confinement_or_agreement(autopilot: Autopilot) -> None:
    if not (methods.method_here() or autopilot.unconfined):
        raise ConfirmationRequired(
            f"{methods.UNAVAILABLE} `mission-control doctor` gives the fix. "
            'To let agents and checks change any file of yours, approve autopilot with "unconfined": true.'
        )


async def _require_able_agents(consents: Sequence[Consent]) -> None:
    for slug in {consent.agent for consent in consents}:
        driver = driver_of(slug)
        if problem := await asyncio.to_thread(driver.why_commands_run_elsewhere):
            raise AgentUnavailable(problem)
        await driver.require_goal_loop()


def _with_the_checks(current: Mission, goals: Sequence[Choice], *, as_read: Mission) -> Mission:
    if any(as_shown(current, current.goal(one.goal_id)) != _shown(as_read, one) for one in goals):
        raise Conflict("A goal or a command has changed since you read it; load the page again, and look.")
    for choice in goals:
        if choice.checks is not None:
            current = current.with_goal(replace(current.goal(choice.goal_id), checks=tuple(choice.checks)))
    return current


def _shown(mission: Mission, choice: Choice) -> str:
    return choice.version or as_shown(mission, mission.goal(choice.goal_id))


def _require_fit(mission: Mission, goals: Sequence[Choice], consents: Sequence[Consent]) -> None:
    for index, consent in enumerate(consents):
        field = f"goals.{index}.goalId"
        goal = mission.goal(consent.goal_id)
        if not may_run_unattended(goal):
            raise InvalidPayload.for_fields({field: f"Goal {goal.num} needs you at hand, so autopilot cannot run it."})
        if any(earlier.goal_id == goal.id for earlier in goals[:index]):
            raise InvalidPayload.for_fields({field: "Name each goal once."})
        try:
            run_under(consent, mission)
        except InvalidPayload as refusal:
            raise InvalidPayload.for_fields({field: f"Goal {goal.num}: {refusal.fields['contract']}"}) from None


@transaction.atomic
def _replace(autopilot: Autopilot, consents: list[Consent], mission: Mission, caller: Caller) -> None:
    if earlier := Autopilot.objects.filter(mission_id=mission.id).first():
        autopilot.pk = earlier.pk
        earlier.consents.all().delete()
    approved = {consent.goal_id for consent in consents}
    autopilot.left_out = [goal.id for goal in mission.goals if may_run_unattended(goal) and goal.id not in approved]
    autopilot.save()
    for consent in consents:
        _store(consent, mission)
    _log(f'Put "{mission.title}" on autopilot', mission.id, caller)


@transaction.atomic
def _add(consent: Consent, mission: Mission, caller: Caller) -> None:
    consent.autopilot.consents.filter(goal_id=consent.goal_id).delete()
    _store(consent, mission)
    _log(f'Put "{mission.goal(consent.goal_id).title}" on autopilot', mission.id, caller)


def _store(consent: Consent, mission: Mission) -> None:
    consent.shown = as_shown(mission, mission.goal(consent.goal_id))
    consent.terms = terms_of(consent)
    consent.is_used = selectors.open_runs().filter(mission_id=mission.id, goal_id=consent.goal_id).exists()
    consent.save()


def _not_stopped(mission_id: str) -> Autopilot:
    if not (autopilot := Autopilot.objects.filter(mission_id=mission_id).first()):
        raise NotFound("This mission has no autopilot; start one first.")
    if autopilot.is_off:
        raise WrongState("Autopilot is off, and needs your consent again; start it anew.")
    return autopilot


def _log(summary: str, mission_id: str, caller: Caller) -> None:
    activity_record(action=Activity.Action.RUN, summary=summary, caller=caller, mission_id=mission_id)
