from rest_framework import fields

from agents.events import Ruling
from agents.outputs import AgentName
from agents.permissions import Network, Permissions
from chat.api.outputs import InfoEvent
from core.outputs import Output, TextOrNull, output, texts
from runs.assignments.contract import SPELLINGS
from runs.machine import Stage, State
from runs.models import Run
from runs.models.parts import Caution
from runs.places.kept import kept_copy
from runs.review.warnings import warnings_now

ContractOutput = output("Contract", **texts(*SPELLINGS, required=False))
RulingOutput = output(
    "Ruling",
    turn=fields.IntegerField(),
    verdict=fields.ChoiceField(Ruling.values, source="ruling"),
    reason=fields.CharField(),
)
_OUTCOME = {
    "command": fields.CharField(),
    "passed": fields.BooleanField(allow_null=True),
    "output": fields.CharField(),
}
SetupOutput = output("Setup", **_OUTCOME)
_CHECK = {
    **_OUTCOME,
    "label": TextOrNull(),
    "passedBefore": fields.BooleanField(source="passed_before", allow_null=True),
}
CheckOutput = output("Check", **_CHECK)
EarlierCheckOutput = output("EarlierCheck", goalId=fields.CharField(source="goal_id"), **_CHECK)
ExaminerOutput = output("Examiner", agent=TextOrNull(), model=TextOrNull())
_FindingOutput = output(
    "Finding",
    **texts("id", "title", "output"),
    state=fields.ChoiceField(["open", "fixed", "unproven"]),
    command=TextOrNull(),
    quotes=output("Quote", path=TextOrNull(), **texts("text"))(many=True),
    dispute=TextOrNull(),
)
_CriterionOutput = output("Criterion", **texts("text"), result=fields.ChoiceField(["met", "not_met", "not_checked"]))
ExaminationOutput = output(
    "Examination",
    state=fields.ChoiceField(["done", "failed"]),
    **texts("agent"),
    problem=TextOrNull(),
    costUsd=fields.FloatField(source="cost_usd", allow_null=True),
    criteria=_CriterionOutput(many=True),
    findings=_FindingOutput(many=True, source="faults"),
)
CommentOutput = output(
    "Comment",
    **texts("id", "path", "quote", "text"),
    line=fields.IntegerField(allow_null=True),
    **texts("spot", default=""),
)
ChangesOutput = output(
    "Changes",
    files=output("ChangedFile", **texts("path", "kind"), **texts("from", required=False))(many=True, required=False),
    total=fields.IntegerField(required=False),
    **texts("diff", "note", required=False),
)


def _texts_at(source: str) -> fields.ListField:
    return fields.ListField(source=source, child=fields.CharField())


class RunOutput(Output):
    id = fields.UUIDField()
    title = fields.CharField()
    model = fields.CharField()
    workspace = fields.CharField()
    reason = fields.CharField()
    prompt = fields.CharField(source="instructions.prompt")
    summary = fields.CharField(source="account.summary")
    state = fields.ChoiceField(State.values)
    stage = fields.ChoiceField(Stage.values)
    yolo = fields.BooleanField()
    turns = fields.IntegerField()
    agent = AgentName()
    missionId = TextOrNull(source="mission_id")
    goalId = TextOrNull(source="goal_id")
    taskId = fields.UUIDField(source="task_id", allow_null=True)
    maxTurns = fields.IntegerField(source="budget.max_turns")
    maxMinutes = fields.FloatField(source="budget.max_minutes")
    maxCostUsd = fields.FloatField(source="budget.max_cost_usd")
    seconds = fields.SerializerMethodField()
    costUsd = fields.FloatField(source="cost_usd", allow_null=True)
    contract = ContractOutput(source="instructions.contract")
    subgoals = _texts_at("instructions.criteria")
    verdicts = RulingOutput(many=True, source="account.rulings")
    checks = CheckOutput(many=True, source="verification.checks")
    earlierChecks = EarlierCheckOutput(many=True, source="verification.earlier_checks")
    examiner = ExaminerOutput(allow_null=True)
    examination = ExaminationOutput(source="current_examination", allow_null=True)
    deliverables = _texts_at("verification.deliverables")
    missingDeliverables = _texts_at("verification.missing")
    unchangedDeliverables = _texts_at("verification.unchanged")
    changes = ChangesOutput()
    place = fields.ChoiceField(Run.Place.values)
    copy = TextOrNull()
    keptCopy = fields.SerializerMethodField()
    setup = SetupOutput(source="verification.setup", allow_null=True)
    checkFirst = fields.BooleanField(source="verification.check_first")
    warnings = fields.SerializerMethodField()
    branch = TextOrNull()
    commitMessage = fields.CharField(source="commit_message")
    commit = fields.CharField(source="in_git.commit.id", allow_null=True)
    lacking = _texts_at("surroundings.lacking")
    acceptedAnyway = fields.BooleanField(source="is_accepted_anyway")
    editedByYou = _texts_at("own_changes.edited")
    leftOut = fields.SerializerMethodField()
    comments = CommentOutput(many=True, source="feedback.comments")
    rejection = fields.CharField(source="feedback.rejection")
    requests = InfoEvent(many=True, source="dialogue.asked")
    permissions = fields.ChoiceField(Permissions.values, source="terms.permissions")
    confined = fields.BooleanField(source="surroundings.confined")
    network = fields.ChoiceField(Network.values, source="terms.network")
    alsoWritable = _texts_at("terms.also_writable")
    blocked = _texts_at("surroundings.blocked")
    port = fields.IntegerField(source="surroundings.port", allow_null=True)
    resumeAt = fields.DateTimeField(source="resume_at", allow_null=True)
    persona = fields.CharField(source="persona_id", allow_null=True)
    buildsOn = fields.SerializerMethodField()

    def get_warnings(self, run: Run) -> list[Caution]:
        return warnings_now(run)

    def get_leftOut(self, run: Run) -> list[str]:  # noqa: N802
        return run.own_changes.unticked if run.is_open else run.left_out

    def get_keptCopy(self, run: Run) -> str | None:  # noqa: N802
        kept = kept_copy(run)
        return kept.path if kept else None

    def get_buildsOn(self, run: Run) -> list[str]:  # noqa: N802
        return [foundation["run"] for foundation in run.stacking.builds_on]

    def get_seconds(self, run: Run) -> float:
        return round(run.spent.seconds, 1)
