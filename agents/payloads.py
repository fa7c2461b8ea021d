"""The fields of a request that name an agent, a model, a persona or a level of permission."""

from functools import partial
from typing import Any

from rest_framework import serializers

from agents.permissions import Permissions
from agents.presentation import AGENTS, DEFAULT_AGENT
from core.payloads import Flag, Name, Payload, Text

ModelName = partial(Name, "_./:-[]@+", max_length=120, allow_blank=True, required=False)
ProviderName = partial(Name, "_:-", max_length=60, allow_blank=True, required=False)
PersonaId = partial(Text, max_length=255, allow_blank=True, default="")


class ModelPayload(Payload):
    model = ModelName()
    provider = ProviderName()
    toolsets = Name("_,-", max_length=200, allow_blank=True, required=False)


class AgentChoice(serializers.ChoiceField):
    """An agent's slug, read as its presentation record."""

    default_error_messages = {"invalid_choice": f"Use one of: {', '.join(AGENTS)}."}

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(choices=list(AGENTS), **{"default": DEFAULT_AGENT, **kwargs})

    def to_internal_value(self, data: Any) -> Any:
        return AGENTS[super().to_internal_value(data)]

    def to_representation(self, agent: Any) -> Any:
        return agent.slug


class AgentPayload(Payload):
    agent = AgentChoice()


class PermissionsPayload(Payload):
    """`yolo` is the older way to say `all`. The validated fields have only `permissions`."""

    usual_permissions = Permissions.ASK

    yolo = Flag(default=False)
    permissions = serializers.ChoiceField(Permissions.values, default=None)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        yolo, level = attrs.pop("yolo"), attrs["permissions"]
        if yolo and level not in (None, Permissions.ALL):
            raise serializers.ValidationError({"permissions": "yolo means all; give only one of the two."})
        return attrs | {"permissions": Permissions.ALL if yolo else Permissions(level or self.usual_permissions)}
