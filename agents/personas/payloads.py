from typing import Any

from rest_framework import serializers

from agents.payloads import ModelName, ProviderName
from agents.personas.library import STARTERS
from core.payloads import Name, Payload, ShortList, Text

LONGEST_TEXT = 20_000
MOST_NAMES = 50


def _text(max_length: int) -> Text:
    return Text(max_length=max_length, allow_blank=True, required=False)


def _names(child: Text) -> ShortList:
    return ShortList(MOST_NAMES, "names", child=child, required=False)


class PersonaModelPayload(Payload):
    provider = ProviderName()
    name = ModelName()


class BehaviorPayload(Payload):
    tone = _text(500)
    system_prompt = _text(LONGEST_TEXT)


class PersonaPayload(Payload):
    """It has the file's own shape. The validated fields are flat, and lack those that were not sent."""

    id = Text(source="persona_id", max_length=255, allow_blank=True, default="")
    version = Text(max_length=64, allow_blank=True, default="")
    name = Text(max_length=200)
    job = _text(500)
    description = _text(LONGEST_TEXT)
    model = PersonaModelPayload(required=False)
    behavior = BehaviorPayload(required=False)
    skills = _names(Text(max_length=200))
    tools = _names(Name("_-", max_length=60))
    summon_phrases = _names(Text(max_length=200))

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        model = {"model" if key == "name" else key: value for key, value in attrs.pop("model", {}).items()}
        behavior = attrs.pop("behavior", {})
        lists = {key: tuple(value) for key, value in attrs.items() if isinstance(value, list)}
        return {**attrs, **model, **behavior, **lists}


class PersonaRefPayload(Payload):
    id = Text(source="persona_id", max_length=255)


class StarterPayload(Payload):
    id = serializers.ChoiceField(STARTERS, source="starter_id")
