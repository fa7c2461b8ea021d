from typing import Any
from uuid import UUID

from rest_framework import serializers

from agents.payloads import AgentPayload, ModelName, PermissionsPayload, PersonaId
from agents.permissions import Network
from agents.presentation import AGENTS
from chat.api.payloads import AnswerPayload
from core.payloads import LONGEST_PATH, Flag, Folder, Number, PageQuery, Payload, Text, TypedPath
from missions.api.payloads import GoalRefPayload
from missions.attachments import attachments_require
from missions.plans.fields import AttachmentIds, Checks, Deliverables
from missions.plans.limits import LIMITS
from runs.limits import RUN_LIMITS
from runs.models import Run
from runs.models.examination import Examiner


def _term() -> Text:
    return Text(max_length=LIMITS.full_prompt, allow_blank=True, required=False)


def _setup() -> Text:
    return Text(max_length=LIMITS.check, allow_blank=True, default=None)


def _path() -> Text:
    return Text(max_length=LONGEST_PATH, trim_whitespace=False)


class ContractPayload(Payload):
    outcome = _term()
    verify = _term()
    constraints = _term()
    boundaries = _term()
    stop_when = _term()


class PromptPayload(GoalRefPayload, AgentPayload):
    prompt = Text(max_length=RUN_LIMITS.prompt, default=None)


class BudgetsPayload(Payload):
    maxTurns = Number(source="max_turns", most=RUN_LIMITS.turns, whole=True, default=RUN_LIMITS.default_turns)
    maxMinutes = Number(source="max_minutes", most=RUN_LIMITS.minutes, default=RUN_LIMITS.default_minutes)


class FolderPayload(Payload):
    workspace = Folder()
    createFolder = Flag(source="create_folder", default=False)
    setup = _setup()
    branch = Text(max_length=RUN_LIMITS.branch_name, allow_blank=True, default="")
    bring = serializers.ListField(
        child=Text(max_length=LONGEST_PATH, trim_whitespace=False),
        max_length=RUN_LIMITS.groups_of_ignored_files,
        default=None,
        error_messages={"max_length": "Choose at most {max_length} groups."},
    )

    def get_fields(self) -> dict[str, Any]:
        may_be_missing = getattr(self, "initial_data", {}).get("createFolder") is True
        return super().get_fields() | ({"workspace": TypedPath()} if may_be_missing else {})


class ReachPayload(Payload):
    network = serializers.ChoiceField(Network.values, default=Network.PACKAGES)
    alsoWritable = serializers.ListField(
        source="also_writable",
        child=Folder(),
        max_length=RUN_LIMITS.writable_folders,
        default=list,
        error_messages={"max_length": "Name at most {max_length} folders."},
    )


class ExaminerPayload(Payload):
    agent = serializers.ChoiceField(list(AGENTS), allow_blank=True, default="")
    model = ModelName()

    def validate(self, attrs: dict[str, Any]) -> Examiner:
        return Examiner(**attrs)


class VerifyingPayload(Payload):
    earlierChecks = Flag(source="earlier_checks", default=True)
    examiner = ExaminerPayload(default=None)


class RunOptionsPayload(FolderPayload, PermissionsPayload, ReachPayload, VerifyingPayload, BudgetsPayload):
    model = ModelName()
    persona = PersonaId()
    contract = ContractPayload(default=None)
    checks = Checks(default=None)
    maxCostUsd = Number(source="max_cost_usd", most=RUN_LIMITS.cost_usd, default=RUN_LIMITS.default_cost_usd)
    checkFirst = Flag(source="check_first", default=None)


class RunPayload(PromptPayload, RunOptionsPayload):
    context = Text(max_length=LIMITS.context, allow_blank=True, default=None)  # type: ignore[assignment]
    place = serializers.ChoiceField(Run.Place.values, default=None)


class AttachingPayload(Payload):
    attachments = AttachmentIds(default=list)

    def validate_attachments(self, given: list[UUID]) -> list[str]:
        ids = list(dict.fromkeys(map(str, given)))
        attachments_require(ids)
        return ids


class RunAnswerPayload(AnswerPayload, AttachingPayload):
    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        return {"attachments": attrs.pop("attachments")} | super().validate(attrs)


class CommandsPayload(Payload):
    checks = Checks(default=None)
    deliverables = Deliverables(default=None)
    setup = _setup()


class AllowPayload(Payload):
    folder = TypedPath()


class BringPayload(Payload):
    group = Text(max_length=LONGEST_PATH, trim_whitespace=False)


class ConfirmPayload(Payload):
    confirm = Flag(default=False)


class AcceptPayload(ConfirmPayload):
    commit = Flag(default=False)
    message = Text(max_length=RUN_LIMITS.commit_message, allow_blank=True, default="")
    paths = serializers.ListField(child=_path(), allow_empty=False, default=None)
    anyway = Flag(default=False)
    seen = Text(max_length=64, allow_blank=True, default="")


class FileEditPayload(Payload):
    path = _path()
    text = Text(max_length=RUN_LIMITS.edited_text, allow_blank=True, trim_whitespace=False)
    version = Text(max_length=64, allow_blank=True, default="")


class SettlePayload(Payload):
    path = _path()
    keep = serializers.ChoiceField(["mine", "agents"])


class TickFilePayload(Payload):
    path = _path()
    ticked = Flag()


class RejectPayload(ConfirmPayload):
    reason = Text(max_length=RUN_LIMITS.message, allow_blank=True, default="")
    again = Flag(default=False)


class SendBackPayload(AttachingPayload):
    text = Text(max_length=RUN_LIMITS.message, allow_blank=True, default="")


class CommentPayload(Payload):
    path = _path()
    spot = Text(max_length=200, allow_blank=True, default="")
    line = Number(most=10**9, whole=True, default=None)
    quote = Text(max_length=RUN_LIMITS.comment, allow_blank=True, default="")
    text = Text(max_length=RUN_LIMITS.comment)


class CommentRefPayload(Payload):
    commentId = Text(source="comment_id", max_length=64)


class FindingRefPayload(Payload):
    findingId = Text(source="finding_id", max_length=64)


class RunListQuery(PageQuery):
    open = serializers.BooleanField(default=False)


class MessagePayload(Payload):
    text = Text(max_length=RUN_LIMITS.message)


class RunMessagePayload(MessagePayload, AttachingPayload):
    pass


class SubgoalPayload(Payload):
    text = Text(max_length=RUN_LIMITS.subgoal)


class FileQuery(Payload):
    path = Text()
    version = serializers.ChoiceField(["before", "agents"], allow_blank=True, default="")

    def to_internal_value(self, data: Any) -> dict[str, str]:
        """A path may hold bytes that no text field takes, so the view reads it from the raw query."""
        return {"version": super().to_internal_value({"path": "-", "version": data.get("version", "")})["version"]}
