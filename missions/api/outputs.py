from typing import Any

from rest_framework import fields

from agents.outputs import AgentName
from core.outputs import Answer, Fields, Output, answer, output, texts
from missions.dates import to_iso
from missions.document import Actor, Mission
from missions.fields import mission_answer
from missions.models import Planning


class GoalOutput(Output):
    id = fields.CharField()
    num = fields.IntegerField()
    title = fields.CharField()
    actor = fields.ChoiceField(list(Actor))
    done_when = fields.CharField()
    full_prompt = fields.CharField()
    estimate = fields.CharField()
    status = fields.ChoiceField(["queued", "done"])
    checks = fields.ListField(child=fields.CharField(), required=False)
    check_labels = fields.DictField(child=fields.CharField(), required=False)
    done_at = fields.DateTimeField(required=False)
    notes = fields.CharField(required=False)
    after = fields.ListField(child=fields.CharField(), required=False)
    due = fields.DateField(required=False)
    not_before = fields.DateField(required=False)
    deliverables = fields.ListField(child=fields.CharField(), required=False)
    attended = fields.BooleanField(required=False)
    ready = fields.BooleanField()


VerdictOutput = output(
    "Verdict",
    achieved=fields.BooleanField(),
    note=fields.CharField(),
    at=fields.DateTimeField(allow_null=True),
    deadline_iso=fields.DateTimeField(required=False),
)
MeasureOutput = output("Measure", **texts("label"), target=fields.FloatField(), current=fields.FloatField())


class MissionOutput(Output):
    id = fields.CharField()
    schema_version = fields.IntegerField()
    title = fields.CharField()
    binary_outcome = fields.CharField()
    deadline_days = fields.IntegerField(allow_null=True)
    deadline_iso = fields.DateTimeField(allow_null=True)
    created_at = fields.DateTimeField(allow_null=True)
    image_path = fields.CharField(allow_null=True)
    workspace = fields.CharField(required=False)
    branch = fields.CharField(required=False)
    setup = fields.CharField(required=False)
    app = fields.CharField(required=False)
    verdict = VerdictOutput(required=False)
    measure = MeasureOutput(required=False)
    facts = fields.CharField(required=False)
    in_progress = fields.BooleanField(required=False)
    mini_goals = GoalOutput(many=True)

    def to_representation(self, mission: Mission) -> Fields:
        # The API gives a mission as the file holds it, so the file's own function writes it out. That is also
        # several times faster on a long list than going field by field. A test holds the fields above to it.
        return mission_answer(mission)


MissionAnswer = answer("Mission", mission=MissionOutput())


class MissionListAnswer(Answer):
    active = fields.CharField(allow_null=True)
    mission = MissionOutput(allow_null=True)
    total = fields.IntegerField()
    missions = MissionOutput(many=True)
    warnings = fields.ListField(child=fields.CharField())


class DraftOutput(Output):
    draft_id = fields.UUIDField()
    mission = MissionOutput()
    revises = fields.CharField(required=False)
    warnings = output("Advice", **texts("field", "code", "message"))(many=True)


class PreviewAnswer(Answer, DraftOutput):
    preview = fields.BooleanField()
    url = fields.CharField()


PlanningOutput = output(
    "Planning",
    **texts("id", "wish", "instruction", "problem"),
    shown=fields.CharField(source="grounding"),
    agent=AgentName(),
    state=fields.ChoiceField(Planning.State.values),
    questions=fields.ListField(child=fields.CharField()),
    answers=fields.ListField(child=fields.CharField()),
    draft_id=fields.UUIDField(allow_null=True),
)


class _FileDate(fields.DateTimeField):
    def to_representation(self, value: Any) -> Any:
        return to_iso(value)


class BackupOutput(Output):
    id = fields.CharField(source="backup.id")
    saved_at = _FileDate(source="backup.saved_at")
    total = fields.IntegerField(source="mission_count")
    active_title = fields.CharField(source="active.title", allow_null=True)
