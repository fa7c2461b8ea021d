from collections.abc import Callable, Coroutine
from typing import Any
from uuid import UUID

from asgiref.sync import async_to_sync
from django.urls import reverse
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from chat.api.payloads import AnswerPayload
from chat.turns.running import waiting_requests
from core import background
from core.caller import caller_of
from core.payloads import Payload
from missions.selectors import store_for
from runs import payloads, selectors, services
from runs.contract import drafted_by, proposed
from runs.models import Run
from runs.starting import run_start, runnable

Service = Callable[..., Coroutine[Any, Any, Run]]

ACTIONS: dict[str, tuple[Service, type[Payload] | None]] = {
    "pause": (services.run_pause, None),
    "resume": (services.run_resume, None),
    "stop": (services.run_stop, None),
    "accept": (services.run_accept, None),
    "wake": (services.run_wake, None),
    "check": (services.run_check, None),
    "answer": (services.run_answer, AnswerPayload),
    "message": (services.run_message, payloads.MessagePayload),
    "subgoal": (services.run_subgoal_add, payloads.SubgoalPayload),
    "remove-subgoal": (services.run_subgoal_remove, payloads.SubgoalPayload),
}
_AS_NAMED = (
    "id title agent model workspace yolo state reason turns prompt contract subgoals verdicts checks summary changes"
)


def run_json(run: Run) -> dict[str, Any]:
    return {
        **{name: getattr(run, name) for name in _AS_NAMED.split()},
        "missionId": run.mission_id,
        "goalId": run.goal_id,
        "maxTurns": run.max_turns,
        "maxMinutes": run.max_minutes,
        "maxCostUsd": run.max_cost_usd,
        "seconds": round(run.spent.seconds, 1),
        "costUsd": run.cost_usd,
        "requests": waiting_requests(run.conversation_id),
    }


def run_response(run: Run, code: int = status.HTTP_200_OK) -> Response:
    return Response({"ok": True, "run": run_json(run), "url": reverse("run", args=[run.presentation, run.id])}, code)


class RunListView(APIView):
    def get(self, request: Request) -> Response:
        query = payloads.RunListQuery.clean(request.query_params)
        runs = selectors.open_runs().defer(None) if query["open"] else Run.objects.all()
        return Response({"ok": True, "runs": list(map(run_json, runs[query["offset"] :][: query["limit"]]))})

    def post(self, request: Request) -> Response:
        starting = run_start(**payloads.RunPayload.clean(request.data), caller=caller_of(request))
        return run_response(async_to_sync(background.to_the_end)(starting), status.HTTP_201_CREATED)


class RunView(APIView):
    def get(self, request: Request, run_id: UUID) -> Response:
        return run_response(selectors.run(run_id))


class RunActionView(APIView):
    action = ""

    def post(self, request: Request, run_id: UUID) -> Response:
        service, payload = ACTIONS[self.action]
        body = payload.clean(request.data) if payload else {}
        acting = service(run_id=run_id, caller=caller_of(request), **body)
        return run_response(async_to_sync(background.to_the_end)(acting))


class ContractView(APIView):
    def post(self, request: Request) -> Response:
        body = payloads.PromptPayload.clean(request.data)
        mission = store_for(caller_of(request)).mission(body["mission_id"])
        goal = runnable(mission, body["goal_id"])
        prompt, _ = proposed(mission, goal, body["prompt"])
        return Response({"ok": True, "contract": async_to_sync(drafted_by)(body["agent"], goal=goal, prompt=prompt)})
