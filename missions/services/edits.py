"""Changes to a mission that is already saved."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from core.caller import Caller
from core.errors import WrongState
from missions import dates
from missions.document import Mission, Store, Verdict
from missions.errors import ConfirmationRequired, Conflict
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
    action: Activity.Action,
    summary_prefix: str,
    caller: Caller,
) -> Mission:
    """Apply `change` to the mission as it is on disk, and log `summary_prefix` if that made a difference."""

    def apply(store: Store) -> Store:
        mission = store.mission(mission_id)
        changed = change(mission)
        return store if changed == mission else store.with_mission(changed)

    before, after = file_repository().update(apply)
    mission = after.mission(mission_id)
    if after is not before:
        activity_record(
            action=action, summary=f'{summary_prefix} "{mission.title}"', caller=caller, mission_id=mission.id
        )
    return mission


def mission_edit(*, mission_id: str | None, version: str, edit: Mapping[str, Any], caller: Caller) -> Mission:
    def change(mission: Mission) -> Mission:
        if not is_based_on(mission, version, edit):
            raise Conflict("The mission has changed since you read it; read it again, then repeat your edit.")
        edited = mission_edited(mission, edit)
        leaving = [goal for goal in mission.goals if not edited.find_goal(goal.id)]
        goals_leaving.send(Mission, mission=mission, goals=leaving)
        return edited

    return mission_change(
        mission_id=mission_id, change=change, action=Activity.Action.EDIT, summary_prefix="Edited", caller=caller
    )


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
        given = mission.verdict
        if given and (given.achieved, given.note) == (achieved, note) and not awaits_verdict(mission):
            return mission
        return replace(mission, verdict=Verdict(achieved, note, dates.now()))

    summary_prefix = f"Recorded as {Verdict(achieved)}:".capitalize()
    return mission_change(
        mission_id=mission_id,
        change=change,
        action=Activity.Action.VERDICT,
        summary_prefix=summary_prefix,
        caller=caller,
    )


def mission_delete(*, mission_id: str, confirmed: bool, caller: Caller, with_runs: bool = False) -> None:
    def delete(store: Store) -> Store:
        if (mission := store.mission(mission_id)) is store.active:
            raise WrongState("The active mission cannot be deleted; clear it first.")
        if not confirmed:
            raise ConfirmationRequired('This removes the mission from the file; send "confirm": true to go ahead.')
        goals_leaving.send(Mission, mission=mission, goals=mission.goals)
        return store.without(mission_id)

    before, _ = file_repository().update(delete)
    summary = f'Deleted "{before.mission(mission_id).title}"'
    activity_record(action=Activity.Action.DELETE, summary=summary, caller=caller, mission_id=mission_id)
    if with_runs:
        runs_unwanted.send(Mission, mission_id=mission_id, caller=caller)
