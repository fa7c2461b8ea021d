from uuid import UUID

from asgiref.sync import async_to_sync
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from agents.drivers import DRIVERS
from agents.presentation import AGENTS
from chat import selectors
from chat.api import payloads
from chat.images import image_store
from chat.services import conversation_delete
from chat.turns.running import turn_answer, turn_stop
from core.errors import NotFound

NO_SUCH_CONVERSATION = "There is no conversation with that id; /__hermes_sessions lists them."


class StopView(APIView):
    def post(self, request: Request, turn_id: UUID) -> Response:
        async_to_sync(turn_stop)(turn_id=turn_id)
        return Response({"ok": True})


class AnswerView(APIView):
    def post(self, request: Request, turn_id: UUID) -> Response:
        async_to_sync(turn_answer)(turn_id=turn_id, **payloads.AnswerPayload.clean(request.data))
        return Response({"ok": True})


class ImageUploadView(APIView):
    def post(self, request: Request) -> Response:
        return Response({"ok": True, "id": image_store(data=request.read())})


class SessionListView(APIView):
    def get(self, request: Request) -> Response:
        query = payloads.SessionListQuery.clean(request.query_params)
        end = query["offset"] + query["limit"]
        agents = [query["agent"]] if query["agent"] else AGENTS.values()
        found = [one for agent in agents for one in selectors.conversations(agent, search=query["q"], limit=end)]
        found.sort(key=lambda one: one.updated_at, reverse=True)
        return Response({"ok": True, "sessions": [vars(one) for one in found[query["offset"] : end]]})


class SessionView(APIView):
    def get(self, request: Request) -> Response:
        session_id = payloads.SessionPayload.clean(request.query_params)["id"]
        if found := selectors.conversation(session_id):
            messages = selectors.messages(found)
        elif not (messages := [one for driver in DRIVERS.values() for one in driver.history.messages(session_id)]):
            raise NotFound(NO_SUCH_CONVERSATION)
        return Response({"ok": True, "messages": [{"role": m.role, "content": m.text, "at": m.at} for m in messages]})


class SessionDeleteView(APIView):
    def post(self, request: Request) -> Response:
        found = selectors.conversation(payloads.SessionPayload.clean(request.data)["id"])
        if found is None or found.purpose != "chat":
            raise NotFound(NO_SUCH_CONVERSATION)
        conversation_delete(conversation=found)
        return Response({"ok": True})
