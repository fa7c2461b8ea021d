"""Strict serializer fields, and DRF's nested errors as the API's flat `fields` map."""

from collections.abc import Iterator, Mapping
from typing import Any

from rest_framework import serializers
from rest_framework.settings import api_settings

from agents.errors import InvalidPayload
from agents.presentation import AGENTS, DEFAULT_AGENT

_ZERO_WIDTH = " \u200b\u200c\u200d\u2060\ufeff"


class Text(serializers.CharField):
    """A JSON string, with line ends made uniform before its length is counted."""

    default_error_messages = {
        "invalid": "Give this as text.",
        "required": "Fill this in.",
        "blank": "Fill this in.",
        "null": "Fill this in.",
        "max_length": "Shorten this to {max_length} characters or fewer.",
    }

    def to_internal_value(self, data: object) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        if not self.allow_blank and not data.strip(_ZERO_WIDTH):
            self.fail("blank")
        return super().to_internal_value(data.replace("\r\n", "\n"))


class Flag(serializers.BooleanField):
    """A JSON boolean. `"no"` and `0` are refused, not interpreted."""

    default_error_messages = {"invalid": "Give true or false."}

    def to_internal_value(self, data: object) -> bool:
        if not isinstance(data, bool):
            self.fail("invalid")
        return data


class AgentChoice(serializers.ChoiceField):
    """An agent's slug, read as its presentation record."""

    default_error_messages = {"invalid_choice": f"Use one of: {', '.join(AGENTS)}."}

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(choices=list(AGENTS), **{"default": DEFAULT_AGENT, **kwargs})

    def to_internal_value(self, data: Any) -> Any:
        return AGENTS[super().to_internal_value(data)]


class Payload(serializers.Serializer[Any]):
    """A JSON object in which null means the same as leaving the field out."""

    default_error_messages = {"invalid": "Give a JSON object.", "null": "Give a JSON object."}

    def to_internal_value(self, data: object) -> Any:
        if isinstance(data, Mapping):
            data = {name: value for name, value in data.items() if value is not None}
        return super().to_internal_value(data)

    @classmethod
    def clean(cls, data: object) -> dict[str, Any]:
        """Return the validated fields, or raise `InvalidPayload` naming each bad one."""
        if not isinstance(data, Mapping):
            raise InvalidPayload.for_fields({"body": "Give a JSON object."})
        serializer = cls(data=data)
        if not serializer.is_valid():
            raise InvalidPayload.for_fields(dict(_flatten(serializer.errors, ())))
        return dict(serializer.validated_data)


def _flatten(errors: Any, path: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    if errors and isinstance(errors, list) and isinstance(errors[0], str):
        yield ".".join(path) or "body", str(errors[0])
        return
    for key, nested in errors.items() if isinstance(errors, Mapping) else enumerate(errors):
        step = () if key == api_settings.NON_FIELD_ERRORS_KEY else (str(key),)
        yield from _flatten(nested, path + step)
