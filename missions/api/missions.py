from typing import Any

from rest_framework.request import Request
from rest_framework.serializers import CharField

from core.caller import caller_of
from core.endpoints import get, post
from core.outputs import Fields, answer
from core.payloads import PageQuery
from missions import selectors
from missions.api import payloads
from missions.api.outputs import GoalOutput, MissionAnswer, MissionListAnswer
from missions.copy_text import copy_text_in_context
from missions.fields import goal_answer
from missions.services.missions import goal_tick, mission_clear, mission_create, mission_set_active
from missions.work import work_on


@get("List missions, newest first", PageQuery, MissionListAnswer)
def mission_list(request: Request, limit: int, offset: int) -> Fields:
    store = selectors.store_for(caller_of(request))
    return {
        "active": store.active_id,
        "mission": store.active,
        "total": len(store.missions),
        "missions": store.newest_first[offset : offset + limit],
        "warnings": store.warnings,
    }


@get("Read a goal", payloads.GoalQuery, answer("Goal", goal=GoalOutput(), copy_text=CharField()))
def goal_detail(request: Request, mission_id: str | None, id: str) -> Fields:
    mission = selectors.store_for(caller_of(request)).mission(mission_id)
    goal = mission.goal(id)
    copy = copy_text_in_context(mission, goal, work_on(mission, caller_of(request)))
    return {"goal": goal_answer(mission, goal), "copy_text": copy.text}


@post("Make a plan the active mission", payloads.CreatePayload, MissionAnswer, status=201)
def create(request: Request, keep: bool, **_: Any) -> Fields:
    # The service cleans a plan itself, so it is given the plan as it was sent.
    return {"mission": mission_create(plan=request.data, keep=keep, caller=caller_of(request))}


@post("Tick or untick a goal", payloads.TickPayload, MissionAnswer)
def tick(request: Request, **body: Any) -> Fields:
    return {"mission": goal_tick(**body, caller=caller_of(request))}


@post("Reactivate a mission", payloads.SetActivePayload, MissionAnswer)
def set_active(request: Request, mission_id: str, confirm: object, keep: bool) -> Fields:
    caller = caller_of(request)
    return {"mission": mission_set_active(mission_id=mission_id, confirmed=confirm is True, keep=keep, caller=caller)}


@post("Archive a mission in progress", payloads.ClearPayload, answer("Clear", active=CharField(allow_null=True)))
def clear(request: Request, **body: Any) -> Fields:
    mission_clear(**body, caller=caller_of(request))
    return {"active": selectors.store_for(caller_of(request)).active_id}
