from contextlib import suppress
from typing import Any

from asgiref.sync import async_to_sync
from django.urls import reverse
from rest_framework.request import Request
from rest_framework.serializers import CharField, DateTimeField, IntegerField

from agents.payloads import AgentPayload
from agents.presentation import DEFAULT_AGENT, Presentation
from core.background import to_the_end
from core.caller import caller_of
from core.endpoints import get, post
from core.errors import InvalidPayload, NotFound, WrongState
from core.outputs import Fields, answer
from core.pages import origin_of
from core.payloads import PageQuery
from core.tokens import agent_token_mint
from missions import selectors
from missions.api import payloads
from missions.api.outputs import DraftOutput, MissionAnswer, PreviewAnswer
from missions.errors import StoreUnreadable
from missions.models import Draft
from missions.planner.services import revisions_abandon
from missions.plans.extraction import plan_extract
from missions.plans.prompt import planning_prompt
from missions.plans.review import review
from missions.plans.validation import PlanPayload
from missions.services.drafts import draft_commit, draft_create, draft_discard, draft_revert, preview_commit


def _reviewed(draft: Draft) -> Fields:
    mission = draft.as_mission()
    # A revision whose mission is gone, or that no longer fits it, is shown on its own.
    with suppress(NotFound, WrongState, InvalidPayload, StoreUnreadable):
        mission = mission if draft.committed_at else selectors.mission_after(draft)
    revises = {"revises": draft.revises} if draft.revises else {}
    return {"draft_id": draft.id, "mission": mission, "warnings": review(mission), **revises}


def preview_of(draft: Draft, agent: Presentation = DEFAULT_AGENT) -> Fields:
    return {"preview": True, **_reviewed(draft), "url": reverse("preview", args=[agent, draft.id])}


@post("Store a plan as a draft", PlanPayload, PreviewAnswer)
def preview(request: Request, **_: Any) -> Fields:
    # The service cleans a plan itself, so it is given the plan as it was sent.
    return preview_of(draft_create(plan=request.data, caller=caller_of(request)))


@post("Store the plan in some text as a draft", payloads.ReplyPayload, PreviewAnswer)
def preview_reply(request: Request, text: str, agent: Presentation) -> Fields:
    return preview_of(draft_create(plan=plan_extract(text), caller=caller_of(request), by_agent=True), agent)


@post("Make a draft's version the current one", payloads.DraftPayload, PreviewAnswer)
def revert(request: Request, draft_id: str) -> Fields:
    return preview_of(draft_revert(draft_id=draft_id, caller=caller_of(request)))


@get("List drafts", PageQuery, answer("DraftList", total=IntegerField(), drafts=DraftOutput(many=True)))
def draft_list(request: Request, limit: int, offset: int) -> Fields:
    drafts = list(selectors.drafts_for(caller_of(request)))
    return {"total": len(drafts), "drafts": [_reviewed(draft) for draft in drafts[offset : offset + limit]]}


@post("Make a draft the active mission, or save a revision", payloads.CommitPayload, MissionAnswer, status=201)
def commit(request: Request, keep: bool, **body: Any) -> Fields:
    if "draft_id" in body:
        mission = draft_commit(draft_id=body["draft_id"], keep=keep, caller=caller_of(request))
    else:
        mission = preview_commit(previewed=body["mission"], keep=keep, caller=caller_of(request))
    async_to_sync(to_the_end)(revisions_abandon())
    return {"mission": mission}


@post("Discard a draft", payloads.DraftPayload)
def discard(request: Request, draft_id: str) -> None:
    draft_discard(draft_id=draft_id, caller=caller_of(request))
    async_to_sync(to_the_end)(revisions_abandon())


@post("Mint a planning prompt", AgentPayload, answer("Prompt", prompt=CharField(), expires_at=DateTimeField()))
def mint_planning_prompt(request: Request, agent: Presentation) -> Fields:
    token, expires_at = agent_token_mint()
    return {"prompt": planning_prompt(agent, origin=origin_of(request), token=token), "expires_at": expires_at}
