from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID

from core.caller import Caller
from core.signals import announce
from missions import dates
from missions.document import Mission, Store
from missions.errors import ConfirmationRequired
from missions.models import Activity
from missions.outcomes import outcome_prepare
from missions.plans.validation import mission_from_plan, new_mission_id, plan_validate
from missions.services.activity import activity_record
from missions.signals import goal_ticked
from missions.store import file_repository

CLEAR_WORD = "clear"


def mission_create(*, plan: object, caller: Caller, keep: bool = False) -> Mission:
    mission = mission_from_plan(plan_validate(plan), mission_id=new_mission_id(), start=dates.now())
    return mission_add(mission=mission, caller=caller, keep=keep)


def mission_add(*, mission: Mission, caller: Caller, keep: bool = False) -> Mission:
    """Save a new mission and make it the active one. Adding it again changes nothing."""

    def add(store: Store) -> Store:
        if mission.id in store.missions:
            return store
        return store.with_mission(mission).with_new_active(mission.id, keep=keep)

    before, after = file_repository().update(add)
    if after is not before:
        summary = f'Committed "{mission.title}"{_and_the_other(before, keep)}'
        activity_record(action=Activity.Action.COMMIT, summary=summary, caller=caller, mission_id=mission.id)
    return after.mission(mission.id)


def goal_tick(
    *,
    goal_id: str,
    caller: Caller,
    done: bool | None = None,
    mission_id: str | None = None,
    note: str = "",
    attachments: Sequence[UUID] = (),
) -> Mission:
    """Set whether a goal is done, or toggle it where `done` is `None`. The note and the tick are one write."""
    outcome = None
    if note or attachments:
        seen = file_repository().read().mission(mission_id)
        mission_id = seen.id
        outcome = outcome_prepare(seen, goal_id, note=note, attachments=attachments)

    def tick(store: Store) -> Store:
        saved = store.mission(mission_id)
        mission = outcome.added_to(saved, goal_id) if outcome else saved
        goal = mission.goal(goal_id)
        if done == goal.done:
            return store if mission == saved else store.with_mission(mission)
        ticked = replace(goal, done=not goal.done, done_at=None if goal.done else dates.now())
        return store.with_mission(mission.with_goal(ticked))

    before, after = file_repository().update(tick)
    mission = after.mission(mission_id)
    if after is before:
        return mission
    goal = mission.goal(goal_id)
    if goal.done == before.mission(mission_id).goal(goal_id).done:
        summary = f'Changed a goal\'s notes in "{mission.title}"'
        activity_record(action=Activity.Action.NOTE, summary=summary, caller=caller, mission_id=mission.id)
    else:
        action, verb = (Activity.Action.TICK, "Ticked") if goal.done else (Activity.Action.UNTICK, "Unticked")
        summary = f'{verb} goal {goal.num}, "{goal.title}", of "{mission.title}"'
        announce(goal_ticked, Mission, mission=mission, goal=goal, caller=caller)
        activity_record(action=action, summary=summary, caller=caller, mission_id=mission.id)
    return mission


def mission_set_active(*, mission_id: str, confirmed: bool, caller: Caller, keep: bool = False) -> Mission:
    def activate(store: Store) -> Store:
        if store.mission(mission_id) is store.active:
            return store
        if store.active and not (confirmed or keep):
            raise ConfirmationRequired(
                f'This would replace "{store.active.title[:200]}"; send "confirm": true to go ahead.'
            )
        return store.with_new_active(mission_id, keep=keep)

    before, after = file_repository().update(activate)
    mission = after.mission(mission_id)
    if after is not before:
        summary = f'Made "{mission.title}" active{_and_the_other(before, keep)}'
        activity_record(action=Activity.Action.SET_ACTIVE, summary=summary, caller=caller, mission_id=mission.id)
    return mission


def mission_clear(*, confirmation: object, caller: Caller, mission_id: str | None = None) -> None:
    """Move a mission in progress to the archive. Without `mission_id`, that is the active one."""
    if confirmation != CLEAR_WORD:
        raise ConfirmationRequired(f'Send "confirm": "{CLEAR_WORD}" to move the active mission to the archive.')

    def clear(store: Store) -> Store:
        if (mission := store.missions.get(mission_id or store.active_id or "")) and store.is_in_progress(mission):
            return store.with_archived(mission)
        if store.active:
            raise ConfirmationRequired("Another mission has become active; look at it before you clear it.")
        return store

    before, after = file_repository().update(clear)
    if after is not before:
        cleared = before.mission(mission_id)
        summary = f'Moved "{cleared.title}" to the archive'
        activity_record(action=Activity.Action.CLEAR, summary=summary, caller=caller, mission_id=cleared.id)


def _and_the_other(store: Store, keep: bool) -> str:
    return f', {"beside" if keep else "in place of"} "{store.active.title}"' if store.active else ""
