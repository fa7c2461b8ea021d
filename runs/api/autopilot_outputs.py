from rest_framework import fields

from core.outputs import Output, TextOrNull, output
from runs.api.outputs import ExaminerOutput
from runs.autopilot.selectors import AutopilotStatus
from runs.models import Autopilot

_GoalOutput = output(
    "AutopilotGoal",
    goalId=fields.CharField(source="goal.id"),
    runId=fields.UUIDField(source="run.id", allow_null=True),
    reason=fields.CharField(),
)


class AutopilotOutput(Output):
    missionId = fields.CharField(source="mission.id")
    state = fields.ChoiceField(Autopilot.State.values, source="autopilot.state")
    reason = fields.CharField()
    costUsd = fields.FloatField(source="cost_usd")
    maxCostUsd = fields.FloatField(source="autopilot.budget")
    permissions = fields.CharField(source="autopilot.permissions")
    network = fields.CharField(source="autopilot.network")
    alsoWritable = fields.ListField(source="autopilot.also_writable", child=fields.CharField())
    unconfined = fields.BooleanField(source="autopilot.unconfined")
    parallel = fields.IntegerField(source="autopilot.parallel")
    workAhead = fields.BooleanField(source="autopilot.work_ahead")
    earlierChecks = fields.BooleanField(source="autopilot.earlier_checks")
    examiner = ExaminerOutput(source="autopilot.examiner", allow_null=True)
    branch = TextOrNull(source="autopilot.branch")
    goals = _GoalOutput(many=True)
    awaitingApproval = fields.SerializerMethodField()

    def get_awaitingApproval(self, status: AutopilotStatus) -> list[str]:  # noqa: N802
        return [goal.id for goal in status.unapproved]
