from typing import Any
from uuid import UUID

from asgiref.sync import async_to_sync
from django.http import HttpResponse
from rest_framework.request import Request

from agents.drivers import DRIVERS
from agents.presentation import AGENTS, Presentation
from chat import selectors
from chat.api.outputs import MessageOutput, RuleOutput, SessionOutput
from chat.api.payloads import AnswerPayload, SessionListQuery, SessionPayload
from chat.images import KINDS, image_path, image_store
from chat.models import Rule
from chat.rules import rule_remove
from chat.services import conversation_delete
from chat.turns.running import turn_answer, turn_stop
from core.endpoints import delete, get, post
from core.errors import NotFound
from core.outputs import Fields, answer, texts

NO_SUCH_CONVERSATION = "There is no conversation with that id; /__hermes_sessions lists them."
IMAGE_TYPES = tuple(f"image/{kind}" for kind in KINDS)


@post("Stop a turn")
def stop_turn(request: Request, turn_id: UUID) -> None:
    async_to_sync(turn_stop)(turn_id=turn_id)


@post("Answer an approval or a question", AnswerPayload)
def answer_request(request: Request, turn_id: UUID, **body: Any) -> None:
    async_to_sync(turn_answer)(turn_id=turn_id, **body)


@get("List what is always allowed", gives=answer("RuleList", rules=RuleOutput(many=True)))
def rule_list(request: Request) -> Fields:
    return {"rules": Rule.objects.all()}


@delete("Have the agent ask again about what a rule allowed")
def remove_rule(request: Request, rule_id: UUID) -> None:
    rule_remove(rule_id=rule_id)


@post("Upload an image", gives=answer("Upload", **texts("id")), upload_types=IMAGE_TYPES)
def upload_image(request: Request) -> Fields:
    return {"id": image_store(data=request.read())}


@get("Read an uploaded image", gives=None, answer_types=IMAGE_TYPES)
def image(request: Request, image_id: str) -> HttpResponse:
    if (path := image_path(image_id)) is None:
        raise NotFound("There is no image with that id.")
    headers = {"Cache-Control": "private, max-age=3600"}
    return HttpResponse(path.read_bytes(), content_type=f"image/{path.suffix[1:]}", headers=headers)


@get("List conversations", SessionListQuery, answer("SessionList", sessions=SessionOutput(many=True)))
def session_list(request: Request, agent: Presentation | None, q: str, limit: int, offset: int) -> Fields:
    agents, end = [agent] if agent else AGENTS.values(), offset + limit
    found = [one for each in agents for one in selectors.conversations(each, search=q, limit=end)]
    return {"sessions": sorted(found, key=lambda one: one.updated_at, reverse=True)[offset:end]}


@get("Read a conversation", SessionPayload, answer("Session", messages=MessageOutput(many=True)))
def session_detail(request: Request, id: str) -> Fields:
    if found := selectors.conversation(id):
        messages = selectors.messages(found)
    elif not (messages := [one for driver in DRIVERS.values() for one in driver.history.messages(id)]):
        raise NotFound(NO_SUCH_CONVERSATION)
    return {"messages": messages}


@post("Delete our record of a conversation", SessionPayload)
def delete_session(request: Request, id: str) -> None:
    found = selectors.conversation(id)
    if found is None or found.purpose != "chat":
        raise NotFound(NO_SUCH_CONVERSATION)
    conversation_delete(conversation=found)
