from django import template
from django.http import HttpRequest

from chat.models import Rule
from core.caller import caller_of
from core.pages import once_per_request
from core.redaction import show_controls
from missions.document import Goal, Mission, Store
from runs.autopilot.selectors import AutopilotStatus, statuses_for
from runs.autopilot.terms import as_shown, may_run_unattended, prompt_to_approve
from runs.selectors import rule_scope_of

register = template.Library()


@register.simple_tag(takes_context=True)
def autopilot_status(context: template.Context) -> AutopilotStatus | None:
    """That of the mission which the page is showing."""
    found = _statuses(context["request"], context["store"])
    return next((one for one in found if one.mission.id == context["mission"].id), None)


@once_per_request
def _statuses(request: HttpRequest, store: Store) -> list[AutopilotStatus]:
    return statuses_for(caller_of(request), store)


@register.filter
def has_work_for_autopilot(mission: Mission) -> bool:
    return not mission.is_settled and any(may_run_unattended(goal) and not goal.done for goal in mission.goals)


@register.simple_tag(takes_context=True)
def mission_rules(context: template.Context) -> list[Rule]:
    is_private = caller_of(context["request"]).sees_private
    return list(Rule.objects.filter(scope=rule_scope_of(context["mission"].id))) if is_private else []


@register.inclusion_tag("runs/autopilot/_unapproved.html", takes_context=True)
def goal_to_approve(context: template.Context, mission: Mission, goal: Goal) -> dict[str, object]:
    return {
        "request": context["request"],
        "blocked": context.get("blocked"),
        "mission": mission,
        "goal": goal,
        "prompt": prompt_to_approve(mission, goal),
        "checks": list(goal.checks),
        "checks_as_shown": [(show_controls(command), label) for command, label in goal.labelled_checks],
        "version": as_shown(mission, goal),
    }
