from collections.abc import Callable, Coroutine
from typing import Any

from asgiref.sync import async_to_sync
from rest_framework.request import Request

from core.background import to_the_end
from core.caller import caller_of
from core.endpoints import get, post
from core.outputs import Fields, answer
from missions.api.payloads import GoalRefPayload, MissionPayload
from missions.store import file_repository
from runs.api.autopilot_outputs import AutopilotOutput
from runs.api.autopilot_payloads import ApprovalPayload, AutopilotPayload
from runs.autopilot import services
from runs.autopilot.selectors import statuses

ACTIONS: dict[str, Callable[..., Coroutine[Any, Any, None]]] = {
    "pause": services.autopilot_pause,
    "resume": services.autopilot_resume,
    "stop": services.autopilot_stop,
}
AutopilotAnswer = answer("Autopilot", autopilot=AutopilotOutput(allow_null=True))


def _of(mission_id: str | None) -> Fields:
    store = file_repository().read()
    mission = store.active if mission_id is None else store.mission(mission_id)
    return {"autopilot": next(iter(statuses(store, [mission.id] if mission else [])), None)}


@get("Read a mission's autopilot", MissionPayload, AutopilotAnswer)
def read(request: Request, mission_id: str | None) -> Fields:
    return _of(mission_id)


@post("Put a mission on autopilot", AutopilotPayload, AutopilotAnswer, status=201, refuses=(503,))
def start(request: Request, **body: Any) -> Fields:
    return _of(async_to_sync(to_the_end)(services.autopilot_start(**body, caller=caller_of(request))))


@post("Have autopilot give a goal another run", GoalRefPayload, AutopilotAnswer)
def retry(request: Request, mission_id: str | None, goal_id: str) -> Fields:
    mission = file_repository().read().mission(mission_id)
    services.autopilot_retry(mission_id=mission.id, goal_id=goal_id, caller=caller_of(request))
    return _of(mission.id)


@post("Add one goal to a mission's autopilot", ApprovalPayload, AutopilotAnswer, refuses=(503,))
def approve(request: Request, mission_id: str | None, **choice: Any) -> Fields:
    mission = file_repository().read().mission(mission_id)
    approval = services.autopilot_approve(
        mission_id=mission.id, choice=services.Choice(**choice), caller=caller_of(request)
    )
    async_to_sync(to_the_end)(approval)
    return _of(mission.id)


def action(name: str) -> Any:
    @post(f"Tell autopilot to {name}", MissionPayload, AutopilotAnswer)
    def act(request: Request, mission_id: str | None) -> Fields:
        mission = file_repository().read().mission(mission_id)
        async_to_sync(to_the_end)(ACTIONS[name](mission_id=mission.id, caller=caller_of(request)))
        return _of(mission.id)

    return act
