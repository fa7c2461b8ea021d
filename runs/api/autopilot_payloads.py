from typing import Any

from rest_framework import serializers

from agents.payloads import AgentChoice, AgentPayload, ModelName, PersonaId
from agents.permissions import Permissions
from core.payloads import Flag, Number, Payload, Text
from missions.api.payloads import MissionPayload
from missions.plans.fields import Checks
from runs.api.payloads import BudgetsPayload, FolderPayload, ReachPayload, VerifyingPayload
from runs.autopilot.services import Choice
from runs.limits import RUN_LIMITS

MOST_GOALS = 100


class _GoalTermsPayload(Payload):
    goalId = Text(source="goal_id")
    agent = AgentChoice(default=None)
    checks = Checks(default=None)
    persona = PersonaId(default=None)
    version = Text(max_length=64, default="")


class ApprovalPayload(MissionPayload, _GoalTermsPayload):
    pass


class ChoicePayload(_GoalTermsPayload):
    def validate(self, attrs: dict[str, Any]) -> Choice:
        return Choice(**attrs)


class AutopilotPayload(MissionPayload, FolderPayload, AgentPayload, ReachPayload, VerifyingPayload, BudgetsPayload):
    model = ModelName()
    persona = PersonaId()
    permissions = serializers.ChoiceField(Permissions.values, default=Permissions.EDITS)
    unconfined = Flag(default=False)
    parallel = Number(most=RUN_LIMITS.parallel, whole=True, default=RUN_LIMITS.default_parallel)
    workAhead = Flag(source="work_ahead", default=True)
    maxCostUsd = Number(source="max_cost_usd", most=RUN_LIMITS.cost_usd, default=RUN_LIMITS.default_budget_usd)
    goals = serializers.ListField(
        child=ChoicePayload(),
        allow_empty=False,
        max_length=MOST_GOALS,
        error_messages={"empty": "Choose at least one goal.", "required": "Choose at least one goal."},
    )
