from typing import Any
from uuid import UUID

from asgiref.sync import async_to_sync
from django.urls import reverse
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from core.caller import caller_of
from missions import selectors
from missions.api import payloads
from missions.api.drafts import preview_response
from missions.models import Planning
from missions.planner import services, tasks


def planning_response(planning: Planning, code: int = status.HTTP_200_OK) -> Response:
    names = ("id", "agent", "state", "wish", "questions", "answers", "instruction", "problem", "draft_id")
    fields: dict[str, Any] = {name: getattr(planning, name) for name in names}
    url = reverse("planning", args=[planning.presentation, planning.id])
    return Response({"ok": True, "planning": fields, "url": url}, code)


class OptimizeView(APIView):
    def post(self, request: Request) -> Response:
        body = payloads.WishPayload.clean(request.data)
        draft = async_to_sync(services.plan_optimize)(**body, caller=caller_of(request))
        return preview_response(draft, body["agent"])


class ReviseView(APIView):
    def post(self, request: Request) -> Response:
        body = payloads.RevisePayload.clean(request.data)
        planning = async_to_sync(services.draft_revise)(**body, caller=caller_of(request))
        return planning_response(planning, status.HTTP_202_ACCEPTED)


class GoalTextView(APIView):
    def post(self, request: Request) -> Response:
        text = async_to_sync(tasks.goal_text_for)(**payloads.GoalTextPayload.clean(request.data))
        return Response({"ok": True, "text": text})


class PlanningStartView(APIView):
    def post(self, request: Request) -> Response:
        body = payloads.WishPayload.clean(request.data)
        planning = async_to_sync(services.planning_start)(**body, caller=caller_of(request))
        return planning_response(planning, status.HTTP_202_ACCEPTED)


class PlanningView(APIView):
    def get(self, request: Request, planning_id: UUID) -> Response:
        return planning_response(selectors.planning(planning_id))

    def delete(self, request: Request, planning_id: UUID) -> Response:
        async_to_sync(services.planning_discard)(planning_id=planning_id)
        return Response({"ok": True})


class PlanningAskView(APIView):
    def post(self, request: Request, planning_id: UUID) -> Response:
        body = payloads.AskAgainPayload.clean(request.data)
        planning = async_to_sync(services.planning_ask)(planning_id=planning_id, **body, caller=caller_of(request))
        return planning_response(planning, status.HTTP_202_ACCEPTED)


class PlanningWriteView(APIView):
    def post(self, request: Request, planning_id: UUID) -> Response:
        body = payloads.AnswersPayload.clean(request.data)
        planning = async_to_sync(services.planning_write)(planning_id=planning_id, **body, caller=caller_of(request))
        return planning_response(planning, status.HTTP_202_ACCEPTED)


class PlanningCancelView(APIView):
    def post(self, request: Request, planning_id: UUID) -> Response:
        return planning_response(async_to_sync(services.planning_cancel)(planning_id=planning_id))
