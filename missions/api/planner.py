from functools import partial
from typing import Any
from uuid import UUID

from asgiref.sync import async_to_sync
from django.urls import reverse
from rest_framework.request import Request

from core.background import to_the_end
from core.caller import caller_of
from core.endpoints import delete, get, post
from core.outputs import Fields, answer, texts
from missions import selectors
from missions.api import payloads
from missions.api.drafts import preview_of
from missions.api.outputs import PlanningOutput, PreviewAnswer
from missions.attachments import attachment_store, attachments_sweep
from missions.models import Planning
from missions.planner import services, tasks

PlanningAnswer = answer("Planning", planning=PlanningOutput(), **texts("url"))
GoalTextAnswer = answer("GoalText", **texts("text"))
AttachmentAnswer = answer("Attachment", **texts("id", "name"))

sets_to_work = partial(post, gives=PlanningAnswer, status=202)


def _with_url(planning: Planning) -> Fields:
    url = reverse("planning", args=[planning.presentation, planning.id])
    return {"planning": planning, "url": url}


@post("Have an agent plan, in one call", payloads.WishPayload, PreviewAnswer, refuses=(502, 503))
def optimize(request: Request, **body: Any) -> Fields:
    return preview_of(async_to_sync(services.plan_optimize)(**body, caller=caller_of(request)), body["agent"])


@sets_to_work("Have an agent revise a draft", payloads.RevisePayload, refuses=(503,))
def revise(request: Request, **body: Any) -> Fields:
    return _with_url(async_to_sync(services.draft_revise)(**body, caller=caller_of(request)))


@sets_to_work("Have an agent revise what is left of a mission", payloads.ReplanPayload, refuses=(503,))
def replan(request: Request, **body: Any) -> Fields:
    return _with_url(async_to_sync(services.mission_replan)(**body, caller=caller_of(request)))


@post("Upload a file for a wish, named by ?name=", gives=AttachmentAnswer, upload_types=("*/*",))
def attach(request: Request) -> Fields:
    name = payloads.AttachmentQuery.clean(request.query_params)["name"]
    attachments_sweep(wanted=selectors.wanted_attachments())
    return {"id": attachment_store(name=name, data=request.read()), "name": name}


@post("Have an agent write one goal's text", payloads.GoalTextPayload, GoalTextAnswer, refuses=(502, 503))
def goal_text(request: Request, **body: Any) -> Fields:
    return {"text": async_to_sync(tasks.goal_text_for)(**body)}


@sets_to_work("Have an agent ask its questions", payloads.WishPayload)
def start(request: Request, **body: Any) -> Fields:
    return _with_url(async_to_sync(services.planning_start)(**body, caller=caller_of(request)))


@get("Read a planning", gives=PlanningAnswer)
def planning_detail(request: Request, planning_id: UUID) -> Fields:
    return _with_url(selectors.planning(planning_id))


@delete("Discard a planning")
def discard(request: Request, planning_id: UUID) -> None:
    async_to_sync(to_the_end)(services.planning_discard(planning_id=planning_id))


@sets_to_work("Ask for the questions again", payloads.AskAgainPayload)
def ask(request: Request, **arguments: Any) -> Fields:
    return _with_url(async_to_sync(services.planning_ask)(**arguments, caller=caller_of(request)))


@sets_to_work("Have the plan written", payloads.AnswersPayload)
def write(request: Request, **arguments: Any) -> Fields:
    return _with_url(async_to_sync(services.planning_write)(**arguments, caller=caller_of(request)))


@post("Stop the agent", gives=PlanningAnswer)
def cancel(request: Request, planning_id: UUID) -> Fields:
    return _with_url(async_to_sync(to_the_end)(services.planning_cancel(planning_id=planning_id)))
