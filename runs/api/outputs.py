from rest_framework import fields

from agents.events import Ruling
from agents.outputs import AgentName
from agents.permissions import Network, Permissions
from chat.api.outputs import InfoEvent
from core.outputs import Output, output, texts
from runs.assignments.contract import SPELLINGS
from runs.machine import State
from runs.models import Run

ContractOutput = output("Contract", **texts(*SPELLINGS, required=False))
RulingOutput = output(
    "Ruling", turn=fields.IntegerField(), verdict=fields.ChoiceField(Ruling.values), reason=fields.CharField()
)
_OUTCOME = {
    "command": fields.CharField(),
    "passed": fields.BooleanField(allow_null=True),
    "output": fields.CharField(),
}
SetupOutput = output("Setup", **_OUTCOME)
CheckOutput = output("Check", **_OUTCOME, passedBefore=fields.BooleanField(source="passed_before", allow_null=True))
CommentOutput = output("Comment", **texts("id", "path", "quote", "text"), line=fields.IntegerField(allow_null=True))
ChangesOutput = output(
    "Changes",
    files=output("ChangedFile", **texts("path", "kind"), **texts("from", required=False))(many=True, required=False),
    total=fields.IntegerField(required=False),
    **texts("diff", "note", required=False),
)


class RunOutput(Output):
    id = fields.UUIDField()
    title, model, workspace, reason, prompt, summary = (fields.CharField() for _ in range(6))
    state = fields.ChoiceField(State.values)
    yolo = fields.BooleanField()
    turns = fields.IntegerField()
    agent = AgentName()
    missionId = fields.CharField(source="mission_id")
    goalId = fields.CharField(source="goal_id")
    maxTurns = fields.IntegerField(source="max_turns")
    maxMinutes = fields.FloatField(source="max_minutes")
    maxCostUsd = fields.FloatField(source="max_cost_usd")
    seconds = fields.SerializerMethodField()
    costUsd = fields.FloatField(source="cost_usd", allow_null=True)
    contract = ContractOutput()
    subgoals = fields.ListField(child=fields.CharField())
    verdicts = RulingOutput(many=True)
    checks = CheckOutput(many=True)
    deliverables = fields.ListField(child=fields.CharField())
    missingDeliverables = fields.ListField(source="missing", child=fields.CharField())
    changes = ChangesOutput()
    place = fields.ChoiceField(Run.Place.values)
    copy = fields.SerializerMethodField()
    setup = SetupOutput(allow_null=True)
    checkFirst = fields.BooleanField(source="check_first")
    warnings = output("Warning", **texts("code", "message"))(many=True)
    comments = CommentOutput(many=True)
    rejection = fields.CharField()
    requests = InfoEvent(many=True, source="asked")
    permissions = fields.ChoiceField(Permissions.values)
    confined = fields.BooleanField()
    network = fields.ChoiceField(Network.values)
    alsoWritable = fields.ListField(source="also_writable", child=fields.CharField())
    blocked = fields.ListField(child=fields.CharField())
    port = fields.IntegerField(allow_null=True)
    resumeAt = fields.DateTimeField(source="resume_at", allow_null=True)
    persona = fields.CharField(source="persona_id", allow_null=True)
    buildsOn = fields.SerializerMethodField()

    def get_buildsOn(self, run: Run) -> list[str]:  # noqa: N802
        return [foundation["run"] for foundation in run.builds_on]

    def get_seconds(self, run: Run) -> float:
        return round(run.spent.seconds, 1)

    def get_copy(self, run: Run) -> str | None:
        return run.copy or None
