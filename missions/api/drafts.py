from dataclasses import asdict
from typing import Any

from asgiref.sync import async_to_sync
from django.urls import reverse
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from agents.payloads import AgentPayload
from agents.presentation import DEFAULT_AGENT, Presentation
from core.caller import caller_of
from core.pages import origin_of
from core.payloads import PageQuery
from core.tokens import agent_token_mint
from missions import selectors
from missions.api import payloads
from missions.api.missions import mission_response
from missions.fields import mission_json
from missions.models import Draft
from missions.planner.services import revisions_abandon
from missions.plans.extraction import plan_extract
from missions.plans.prompt import planning_prompt
from missions.plans.review import review
from missions.services.drafts import draft_commit, draft_create, draft_discard, draft_revert, preview_commit


def draft_json(draft: Draft) -> dict[str, Any]:
    mission = draft.as_mission()
    warnings = [asdict(advice) for advice in review(mission)]
    return {"draft_id": draft.id, "mission": mission_json(mission), "warnings": warnings}


def preview_response(draft: Draft, agent: Presentation = DEFAULT_AGENT) -> Response:
    url = reverse("preview", args=[agent, draft.id])
    return Response({"ok": True, "preview": True, **draft_json(draft), "url": url})


class PreviewView(APIView):
    def post(self, request: Request) -> Response:
        return preview_response(draft_create(plan=request.data, caller=caller_of(request)))


class PreviewReplyView(APIView):
    def post(self, request: Request) -> Response:
        body = payloads.ReplyPayload.clean(request.data)
        draft = draft_create(plan=plan_extract(body["text"]), caller=caller_of(request), by_agent=True)
        return preview_response(draft, body["agent"])


class RevertView(APIView):
    def post(self, request: Request) -> Response:
        return preview_response(draft_revert(**payloads.DraftPayload.clean(request.data), caller=caller_of(request)))


class DraftListView(APIView):
    def get(self, request: Request) -> Response:
        query = PageQuery.clean(request.query_params)
        drafts = list(selectors.drafts_for(caller_of(request)))
        page = drafts[query["offset"] : query["offset"] + query["limit"]]
        return Response({"ok": True, "total": len(drafts), "drafts": [draft_json(draft) for draft in page]})


class CommitView(APIView):
    def post(self, request: Request) -> Response:
        body, caller = payloads.CommitPayload.clean(request.data), caller_of(request)
        if "draft_id" in body:
            mission = draft_commit(draft_id=body["draft_id"], caller=caller)
        else:
            mission = preview_commit(previewed=body["mission"], caller=caller)
        async_to_sync(revisions_abandon)()
        return mission_response(mission, status.HTTP_201_CREATED)


class DiscardView(APIView):
    def post(self, request: Request) -> Response:
        draft_discard(**payloads.DraftPayload.clean(request.data), caller=caller_of(request))
        async_to_sync(revisions_abandon)()
        return Response({"ok": True})


class PlanningPromptView(APIView):
    def post(self, request: Request) -> Response:
        agent = AgentPayload.clean(request.data)["agent"]
        token, expires_at = agent_token_mint()
        prompt = planning_prompt(agent, origin=origin_of(request), token=token)
        return Response({"ok": True, "prompt": prompt, "expires_at": expires_at})
