"""The shapes of requests. A plan's own rules are in `missions.plans.validation`."""

from typing import Any

from rest_framework import serializers

from agents.payloads import Flag, Payload, Text


class GoalQuery(Payload):
    id = Text()
    missionId = Text(source="mission_id", default=None)


class DraftPayload(Payload):
    draft_id = Text()


class CommitPayload(Payload):
    draft_id = Text(required=False)
    mission = serializers.DictField(required=False, error_messages={"not_a_dict": "Give a JSON object."})

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if len(attrs) != 1:
            raise serializers.ValidationError({"draft_id": "Give either draft_id or mission."})
        return attrs


class TickPayload(Payload):
    goalId = Text(source="goal_id")
    missionId = Text(source="mission_id", default=None)
    done = Flag(default=None)


class SetActivePayload(Payload):
    missionId = Text(source="mission_id")
    confirm = serializers.JSONField(default=None)


class ClearPayload(Payload):
    confirm = serializers.JSONField(source="confirmation", default=None)
    missionId = Text(source="mission_id", default=None)


class RestorePayload(Payload):
    backupId = Text(source="backup_id")
