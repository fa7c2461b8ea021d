from rest_framework import serializers

from agents.payloads import AgentPayload, ModelName
from core.payloads import Flag, Folder, Number, PageQuery, Payload, Text
from missions.api.payloads import GoalRefPayload
from missions.plans.limits import LIMITS
from missions.plans.validation import Checks
from runs.limits import RUN_LIMITS


def _term() -> Text:
    return Text(max_length=LIMITS.full_prompt, allow_blank=True, required=False)


class ContractPayload(Payload):
    outcome, verify, constraints, boundaries, stop_when = _term(), _term(), _term(), _term(), _term()


class PromptPayload(GoalRefPayload, AgentPayload):
    prompt = Text(max_length=RUN_LIMITS.prompt, default=None)


class RunPayload(PromptPayload):
    model = ModelName()
    workspace = Folder()
    contract = ContractPayload(default=None)
    checks = Checks(default=None)
    maxTurns = Number(source="max_turns", most=RUN_LIMITS.turns, whole=True, default=RUN_LIMITS.default_turns)
    maxMinutes = Number(source="max_minutes", most=RUN_LIMITS.minutes, default=RUN_LIMITS.default_minutes)
    maxCostUsd = Number(source="max_cost_usd", most=RUN_LIMITS.cost_usd, default=RUN_LIMITS.default_cost_usd)
    yolo = Flag(default=False)


class RunListQuery(PageQuery):
    open = serializers.BooleanField(default=False)


class MessagePayload(Payload):
    text = Text(max_length=RUN_LIMITS.message)


class SubgoalPayload(Payload):
    text = Text(max_length=RUN_LIMITS.subgoal)
