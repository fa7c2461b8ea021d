from django.template.loader import render_to_string

from agents.presentation import Presentation
from missions import briefings
from missions.plans.limits import LIMITS, RUBRIC

TEMPLATE = "missions/prompts/planning_v2.txt"
RUBRIC_CONTEXT: dict[str, object] = {"rubric": RUBRIC, "limits": LIMITS, "labels": briefings.LABELS}
MASKED_TOKEN = "••••••••"


def planning_prompt(agent: Presentation, *, origin: str, token: str | None) -> str:
    """What the operator pastes into an agent. Without an agent token, the plan comes back by paste."""
    context = {**RUBRIC_CONTEXT, "agent": agent, "origin": origin, "token": token}
    return render_to_string(TEMPLATE, context).strip()


def planning_guide() -> str:
    """The same, for an agent that hands its plan over through MCP."""
    return render_to_string(TEMPLATE, {**RUBRIC_CONTEXT, "by_tool": True}).strip()
