from typing import Any

from rest_framework import serializers

from agents.payloads import AgentChoice
from agents.permissions import Permissions
from core.payloads import Flag, Payload, Text
from runs.api.payloads import AttachingPayload, RunOptionsPayload
from runs.limits import RUN_LIMITS
from runs.models import Run
from runs.models.task import WEEKDAYS, Every, Repeat


class _Word(serializers.ChoiceField):
    def __init__(self, words: list[str], **options: Any) -> None:
        super().__init__(words, error_messages={"invalid_choice": f"Use one of: {', '.join(words)}."}, **options)

    def to_internal_value(self, data: Any) -> str:
        return super().to_internal_value(data.lower() if isinstance(data, str) else data)


class RepeatPayload(Payload):
    every = _Word(Every.values)
    on = _Word(list(WEEKDAYS), default=None)
    at = serializers.TimeField(input_formats=["%H:%M"], error_messages={"invalid": "Give a time such as 08:00."})

    def validate(self, attrs: dict[str, Any]) -> Repeat:
        every = Every(attrs["every"])
        if every is Every.WEEK and not attrs["on"]:
            raise serializers.ValidationError({"on": "Name the day of the week."})
        return Repeat(every, attrs["at"], attrs["on"] if every is Every.WEEK else None)


class TaskPayload(RunOptionsPayload, AttachingPayload):
    usual_permissions = Permissions.EDITS

    text = Text(max_length=RUN_LIMITS.prompt)
    missionId = Text(source="mission_id", default=None)
    agent = AgentChoice(default=None)
    place = serializers.ChoiceField(Run.Place.values, default=Run.Place.COPY)
    repeat = RepeatPayload(default=None)
    unconfined = Flag(default=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["place"] == Run.Place.FOLDER and (attrs["repeat"] or attrs["branch"]):
            raise serializers.ValidationError({"place": "A task that repeats, or goes to a branch, works in a copy."})
        return super().validate(attrs)
