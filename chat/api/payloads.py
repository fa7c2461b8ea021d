from functools import partial
from pathlib import Path
from typing import Any

from rest_framework import serializers

from agents.payloads import AgentChoice, ModelPayload, PermissionsPayload, PersonaId
from chat.images import image_path
from chat.turns.answers import Response
from core.payloads import Flag, Folder, Name, PageQuery, Payload, ShortList, Text

LONGEST_PROMPT = 100_000
LONGEST_CONTEXT = 20_000
MOST_IMAGES = 8
MOST_CHOICES = 50


class _Image(Text):
    def run_validation(self, data: Any = serializers.empty) -> Path:
        if path := image_path(super().run_validation(data)):
            return path
        raise serializers.ValidationError("That image is not stored. Remove it, and attach it again.")


GraphId = partial(Text, source="graph_id", max_length=40, allow_blank=True, default="")


class ChatPayload(PermissionsPayload, ModelPayload):
    prompt = Text(max_length=LONGEST_PROMPT)
    agent = AgentChoice(default=None)
    sessionId = Name("_-", max_length=128, source="session_id", required=False)
    persona = PersonaId()
    graph = Flag(required=False)
    graphId = GraphId()
    graphNode = Text(source="graph_node", allow_blank=True, required=False)
    graphCommunity = serializers.IntegerField(source="graph_community", min_value=0, max_value=10**9, required=False)
    workspace = Folder(required=False)
    images = ShortList(MOST_IMAGES, "images", child=_Image(), required=False)
    hiddenContext = Text(max_length=LONGEST_CONTEXT, source="context", allow_blank=True, required=False)
    contextLabel = Text(max_length=300, source="context_label", allow_blank=True, required=False)
    detach = Flag(default=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs.get("provider", "").lower() == "moa" and not attrs.get("model"):
            raise serializers.ValidationError({"model": "That provider needs a model."})
        return super().validate(attrs)


class AnswerPayload(Payload):
    requestId = Text(source="request_id")
    allow = Flag(default=None)
    text = Text(max_length=LONGEST_CONTEXT, allow_blank=True, default=None)
    choices = ShortList(MOST_CHOICES, "choices", child=Text(max_length=LONGEST_CONTEXT), default=list)
    always = Flag(default=False)
    firstWords = Flag(source="first_words", default=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        return {"response": Response(**attrs)}


class SessionListQuery(PageQuery):
    agent = AgentChoice(default=None)
    q = Text(max_length=200, allow_blank=True, default="")


class SessionPayload(Payload):
    id = Name("_-", max_length=128)
