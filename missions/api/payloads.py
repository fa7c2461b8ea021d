"""The shapes of requests. A plan's own rules are in `missions.plans.validation`."""

from typing import Any

from rest_framework import serializers

from agents.payloads import AgentChoice, AgentPayload
from chat.api.payloads import GraphId
from core.outputs import output, texts
from core.payloads import Flag, Folder, Payload, Text
from missions import export
from missions.document import Actor
from missions.plans.fields import Amount, AttachmentIds
from missions.plans.limits import LIMITS
from missions.plans.validation import GOALS_PROBLEM, PlanPayload


class MissionPayload(Payload):
    """A request that gives no `missionId` is about the active mission."""

    missionId = Text(source="mission_id", default=None)


class GoalQuery(MissionPayload):
    id = Text()


class DraftPayload(Payload):
    draft_id = Text()


class KeepPayload(Payload):
    """With `keep`, the mission that was active goes on beside the new one."""

    keep = Flag(default=False)


class CreatePayload(KeepPayload, PlanPayload):
    pass


class CommitPayload(KeepPayload):
    draft_id = Text(required=False)
    mission = serializers.DictField(required=False, error_messages={"not_a_dict": "Give a JSON object."})

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("draft_id" in attrs) == ("mission" in attrs):
            raise serializers.ValidationError({"draft_id": "Give either draft_id or mission."})
        return attrs


class GoalRefPayload(MissionPayload):
    goalId = Text(source="goal_id")


class TickPayload(GoalRefPayload):
    done = Flag(default=None)
    note = Text(max_length=LIMITS.notes, allow_blank=True, default="")
    attachments = AttachmentIds(required=False)


class ConfirmedPayload(Payload):
    missionId = Text(source="mission_id")
    confirm = serializers.JSONField(default=None)


class SetActivePayload(KeepPayload, ConfirmedPayload):
    pass


class ClearPayload(MissionPayload):
    confirm = serializers.JSONField(source="confirmation", default=None)


class RestorePayload(Payload):
    backupId = Text(source="backup_id")


_EditableGoal = output(
    "EditableGoal",
    **texts("id", "title", "done_when", "full_prompt", "estimate", "due", "not_before", required=False),
    actor=serializers.ChoiceField(list(Actor), required=False),
    checks=serializers.ListField(child=Text(), required=False),
    check_labels=serializers.DictField(child=Text(), required=False),
    after=serializers.ListField(child=Text(), required=False),
    deliverables=serializers.ListField(child=Text(), required=False),
    attended=serializers.BooleanField(required=False),
)
_EditableMeasure = output("EditableMeasure", **texts("label"), target=serializers.FloatField())


class EditPayload(MissionPayload):
    version = Text()
    title, binary_outcome, deadline = Text(required=False), Text(required=False), Text(required=False)
    deadline_days = serializers.IntegerField(required=False)
    setup, facts = Text(required=False, allow_blank=True), Text(required=False, allow_blank=True)
    measure = _EditableMeasure(required=False)
    mini_goals = _EditableGoal(many=True, required=False)

    def to_internal_value(self, data: Any) -> Any:
        # An old mission may break today's limits, so `missions.plans.editing` validates only the fields that change.
        return {**super().to_internal_value({name: data.get(name) for name in ("missionId", "version")}), "edit": data}


class NotesPayload(GoalRefPayload):
    notes = Text(max_length=LIMITS.notes, allow_blank=True)
    previous = Text(allow_blank=True, default=None)


class FactsPayload(MissionPayload):
    facts = Text(max_length=LIMITS.facts, allow_blank=True)
    previous = Text(allow_blank=True, default=None)


class CurrentPayload(MissionPayload):
    current = Amount()


class VerdictPayload(MissionPayload):
    achieved = Flag()
    note = Text(max_length=LIMITS.answer, allow_blank=True, default="")


class ExportQuery(MissionPayload):
    format = serializers.ChoiceField(list(export.FORMATS), default="markdown")


class ReplyPayload(AgentPayload):
    text = Text()


class WishPayload(AgentPayload):
    graphId = GraphId()
    input = Text(source="wish", max_length=LIMITS.wish)
    workspace = Folder(required=False)
    attachments = AttachmentIds(required=False)

    def to_internal_value(self, data: Any) -> Any:
        """A form sends an empty folder field as empty text."""
        return super().to_internal_value({**data, "workspace": data.get("workspace") or None})


class AttachmentQuery(Payload):
    name = Text()


class ReplanPayload(AgentPayload, MissionPayload):
    instruction = Text(max_length=LIMITS.wish)


class AskAgainPayload(Payload):
    agent = AgentChoice(default=None)
    input = Text(source="wish", max_length=LIMITS.wish, default=None)


class AnswersPayload(AskAgainPayload):
    answers = serializers.ListField(child=Text(max_length=LIMITS.answer, allow_blank=True), default=None)
    instruction = Text(max_length=LIMITS.wish, default=None)


class RevisePayload(AgentPayload, DraftPayload):
    instruction = Text(max_length=LIMITS.wish, default=None)


class _SketchedGoal(Payload):
    title = Text(max_length=LIMITS.title, allow_blank=True, default="")
    actor = Text(max_length=LIMITS.title, default="")
    done_when = Text(max_length=LIMITS.done_when, allow_blank=True, default="")
    full_prompt = Text(max_length=LIMITS.wish, allow_blank=True, default="")


class _Sketch(Payload):
    title = Text(max_length=LIMITS.title, allow_blank=True, default="")
    binary_outcome = Text(max_length=LIMITS.outcome, allow_blank=True, default="")
    mini_goals = serializers.ListSerializer[Any](
        child=_SketchedGoal(), max_length=LIMITS.goals.high, error_messages={"max_length": GOALS_PROBLEM}
    )


class GoalTextPayload(AgentPayload):
    plan = _Sketch()
    index = serializers.IntegerField(min_value=0)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        goals = attrs["plan"]["mini_goals"]
        if attrs["index"] >= len(goals) or not goals[attrs["index"]]["title"]:
            raise serializers.ValidationError({"index": "Give this goal a title first."})
        return attrs


class ReportPayload(GoalRefPayload):
    note = Text(max_length=LIMITS.answer)


class DeletePayload(ConfirmedPayload):
    runs = Flag(default=False)
