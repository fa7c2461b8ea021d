import math
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from agents.health import health_of
from agents.presentation import AGENTS, Presentation
from chat.models import Rule
from core import git
from core.caller import caller_of
from core.confinement import methods
from core.folders import folder_proposed_for, path_as_typed
from core.redaction import show_controls
from missions.document import Goal, Mission
from missions.pages.editor_form import checks_text
from missions.pages.goals import goal_url
from missions.selectors import store_for
from runs import selectors
from runs.autopilot.selectors import AutopilotStatus, statuses_for
from runs.autopilot.terms import as_shown, may_run_unattended, prompt_to_approve
from runs.limits import RUN_LIMITS
from runs.models import Autopilot, Consent
from runs.models.examination import Examiner
from runs.pages.folder import destination_for


def consent(request: HttpRequest, agent: Presentation) -> HttpResponse:
    caller = caller_of(request)
    store = store_for(caller)
    mission = store.mission(request.GET.get("mission"))
    status = next((one for one in statuses_for(caller, store) if one.mission.id == mission.id), None)
    earlier = {one.goal.id: one.consent for one in status.goals} if status else {}
    left_out = status.autopilot.left_out if status else []
    healths = {one: health_of(one) for one in AGENTS.values()}
    installed = [one for one, health in healths.items() if health.installed or caller.demo]
    usual = agent if agent in installed or not installed else installed[0]
    open_goals = [goal for goal in mission.goals if not goal.done]
    context: dict[str, Any] = {
        "mission": mission,
        "status": status,
        "back_url": goal_url(request, store, mission.id, goal_id=""),
        "tried": status.tried if status else [],
        "rows": [
            _row(mission, goal, earlier.get(goal.id), usual, left_out) | {"checks_name": f"goals.{index}.checks"}
            for index, goal in enumerate(filter(may_run_unattended, open_goals))
        ],
        "own_goals": [goal for goal in open_goals if not may_run_unattended(goal)],
        "installed": installed,
        "all_agents": installed,
        "usual_agent": usual,
        "unready": [(one, healths[one]) for one in installed or [agent] if healths[one].fix and not caller.demo],
        "without_git": git.why_unavailable(),
        "workspace": mission.workspace or (status and status.autopilot.workspace),
        "setup": show_controls(mission.setup),
        "terms": status.autopilot if status else _usual_terms(),
        "budget": _budget(status),
        "model": next((one.model for one in earlier.values() if one.agent == usual.slug), ""),
        "chosen": Autopilot(),
        "is_confined": methods.method_here() is not None,
        "why_unconfined": methods.why_unavailable(),
        "limits": RUN_LIMITS,
    }
    if caller.sees_private:
        context |= {
            "workspace": context["workspace"] or path_as_typed(folder_proposed_for(mission.title)),
            "chosen": status.autopilot if status else selectors.terms_last_chosen_in(mission.id),
            "rules": Rule.objects.filter(scope=selectors.rule_scope_of(mission.id), folder=""),
            **destination_for(caller, mission, context["workspace"] or ""),
        }
        if status and not status.autopilot.is_off:
            context["goes_to_branch"] = bool(status.autopilot.branch)
            context["branch"] = status.autopilot.branch or context["branch"]
    return render(request, "runs/autopilot/consent.html", context)


def _row(
    mission: Mission, goal: Goal, before: Consent | None, usual: Presentation, left_out: list[str]
) -> dict[str, object]:
    version = as_shown(mission, goal)
    return {
        "goal": goal,
        "version": version,
        "agent": before.presentation if before else usual,
        "persona": before and before.persona,
        "is_included": bool(before) or goal.id not in left_out,
        "has_changed": before and before.shown != version,
        "prompt": prompt_to_approve(mission, goal),
        "checks": show_controls(checks_text(list(goal.checks))),
    }


def _usual_terms() -> Autopilot:
    budgets = {"max_turns": RUN_LIMITS.default_turns, "max_minutes": RUN_LIMITS.default_minutes}
    return Autopilot(parallel=RUN_LIMITS.default_parallel, work_ahead=True, examiner=Examiner(), **budgets)


def _budget(status: AutopilotStatus | None) -> float:
    """It counts what earlier runs have cost, so one that is used up is proposed with the usual amount on top."""
    if status and status.autopilot.budget > status.cost_usd:
        return round(status.autopilot.budget, 2)
    return math.ceil(status.cost_usd if status else 0) + RUN_LIMITS.default_budget_usd
