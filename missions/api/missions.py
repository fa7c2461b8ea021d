from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from core.caller import caller_of
from core.payloads import PageQuery
from missions import selectors
from missions.api import payloads
from missions.copy_text import copy_text
from missions.document import Mission
from missions.fields import goal_json, mission_json
from missions.services.missions import goal_tick, mission_clear, mission_create, mission_set_active


def mission_response(mission: Mission, code: int = status.HTTP_200_OK) -> Response:
    return Response({"ok": True, "mission": mission_json(mission)}, code)


class MissionListView(APIView):
    def get(self, request: Request) -> Response:
        query = PageQuery.clean(request.query_params)
        store = selectors.store_for(caller_of(request))
        page = store.newest_first[query["offset"] : query["offset"] + query["limit"]]
        return Response(
            {
                "ok": True,
                "active": store.active_id,
                "mission": mission_json(store.active) if store.active else None,
                "total": len(store.missions),
                "missions": [mission_json(mission) for mission in page],
                "warnings": store.warnings,
            }
        )


class GoalView(APIView):
    def get(self, request: Request) -> Response:
        query = payloads.GoalQuery.clean(request.query_params)
        mission = selectors.store_for(caller_of(request)).mission(query["mission_id"])
        goal = mission.goal(query["id"])
        return Response({"ok": True, "goal": goal_json(goal), "copy_text": copy_text(mission, goal).text})


class CreateView(APIView):
    def post(self, request: Request) -> Response:
        mission = mission_create(plan=request.data, caller=caller_of(request))
        return mission_response(mission, status.HTTP_201_CREATED)


class TickView(APIView):
    def post(self, request: Request) -> Response:
        return mission_response(goal_tick(**payloads.TickPayload.clean(request.data), caller=caller_of(request)))


class SetActiveView(APIView):
    def post(self, request: Request) -> Response:
        body = payloads.ConfirmedPayload.clean(request.data)
        mission = mission_set_active(
            mission_id=body["mission_id"], confirmed=body["confirm"] is True, caller=caller_of(request)
        )
        return mission_response(mission)


class ClearView(APIView):
    def post(self, request: Request) -> Response:
        mission_clear(**payloads.ClearPayload.clean(request.data), caller=caller_of(request))
        return Response({"ok": True, "active": None})
