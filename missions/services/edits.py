"""Changes to a mission that is already saved."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from core.caller import Caller
from core.errors import Conflict, WrongState
from missions import dates
from missions.document import Mission, Store, Verdict
from missions.errors import ConfirmationRequired
from missions.models import Activity
from missions.pace import awaits_verdict
from missions.plans.editing import is_based_on, mission_edited
from missions.services.activity import activity_record
from missions.signals import goals_leaving, runs_unwanted
from missions.store import file_repository


def mission_change(
    *,
    mission_id: str | None,
    change: Callable[[Mission], Mission],
    summary_prefix: str,
    caller: Caller,
    action: Activity.Action = Activity.Action.EDIT,
) -> Mission:
    """Apply `change` to the mission as it is on disk, and log `summary_prefix` if that made a difference.

    If goals would be removed, another app can refuse.
    """

    def apply(store: Store) -> Store:
        mission = store.mission(mission_id)
        changed = change(mission)
        if leaving := [goal for goal in mission.goals if not changed.find_goal(goal.id)]:
            goals_leaving.send(Mission, mission=mission, goals=leaving)
        return store if changed == mission else store.with_mission(changed)

    before, after = file_repository().update(apply)
    mission = after.mission(mission_id)
    if after is not before:
        summary = f'{summary_prefix} "{mission.title}"'
        activity_record(action=action, summary=summary, caller=caller, mission_id=mission.id)
    return mission


def mission_edit(
    *, mission_id: str | None, version: str, edit: Mapping[str, Any], caller: Caller, takes_new_ids: bool = False
) -> Mission:
    def edited(mission: Mission) -> Mission:
        if not is_based_on(mission, version, edit):
            raise Conflict("The mission has changed since you read it; read it again, then repeat your edit.")
        return mission_edited(mission, edit, takes_new_ids=takes_new_ids)

    return mission_change(mission_id=mission_id, change=edited, summary_prefix="Edited", caller=caller)


def facts_set(*, mission_id: str | None, facts: str, previous: str | None, caller: Caller) -> Mission:
    """With `previous`, only if the facts still read so."""

    def change(mission: Mission) -> Mission:
        if previous is not None and mission.facts not in (previous, facts):
            raise Conflict("The facts were changed elsewhere; look at them, then save again to replace them.")
        return replace(mission, facts=facts)

    return mission_change(mission_id=mission_id, change=change, summary_prefix="Changed the facts of", caller=caller)


def measure_set(*, mission_id: str | None, current: float, caller: Caller) -> Mission:
    def change(mission: Mission) -> Mission:
        if mission.measure is None:
            raise WrongState("This mission has no measure; edit the mission to give it one.")
        return replace(mission, measure=replace(mission.measure, current=current))

    summary_prefix = f"Set the measure to {current:,.15g} in"
    return mission_change(mission_id=mission_id, change=change, summary_prefix=summary_prefix, caller=caller)


def goal_note(*, mission_id: str | None, goal_id: str, notes: str, previous: str | None, caller: Caller) -> Mission:
    """With `previous`, only if the notes still read so."""

    def change(mission: Mission) -> Mission:
        goal = mission.goal(goal_id)
        if previous is not None and goal.notes not in (previous, notes):
            raise Conflict("These notes were changed elsewhere; look at them, then save again to replace them.")
        return mission.with_goal(replace(goal, notes=notes))

    summary_prefix = "Changed a goal's notes in"
    return mission_change(
        mission_id=mission_id, change=change, action=Activity.Action.NOTE, summary_prefix=summary_prefix, caller=caller
    )


def mission_judge(*, mission_id: str | None, achieved: bool, note: str, caller: Caller) -> Mission:
    def change(mission: Mission) -> Mission:
        given, now = mission.verdict, dates.now()
        is_repeated = given and (given.achieved, given.note) == (achieved, note)
        if is_repeated and mission.is_settled and not awaits_verdict(mission):
            return mission
        is_early = mission.deadline and mission.deadline > now and not mission.is_complete
        return replace(mission, verdict=Verdict(achieved, note, now, mission.deadline if is_early else None))

    summary_prefix = f"Recorded as {Verdict(achieved)}:".capitalize()
    return mission_change(
        mission_id=mission_id,
        change=change,
        action=Activity.Action.VERDICT,
        summary_prefix=summary_prefix,
        caller=caller,
    )


def verdict_withdraw(*, mission_id: str | None, caller: Caller) -> Mission:
    return mission_change(
        mission_id=mission_id,
        change=lambda mission: replace(mission, verdict=None),
        action=Activity.Action.VERDICT,
        summary_prefix="Withdrew the verdict on",
        caller=caller,
    )


def mission_delete(*, mission_id: str, confirmed: bool, caller: Caller, with_runs: bool = False) -> None:
    def delete(store: Store) -> Store:
        if store.is_in_progress(mission := store.mission(mission_id)):
            raise WrongState("A mission that is active or in progress cannot be deleted; clear it first.")
        if not confirmed:
            raise ConfirmationRequired('This removes the mission from the file; send "confirm": true to go ahead.')
        goals_leaving.send(Mission, mission=mission, goals=mission.goals)
        return store.without(mission_id)

    before, _ = file_repository().update(delete)
    summary = f'Deleted "{before.mission(mission_id).title}"'
    activity_record(action=Activity.Action.DELETE, summary=summary, caller=caller, mission_id=mission_id)
    if with_runs:
        runs_unwanted.send(Mission, mission_id=mission_id, caller=caller)
