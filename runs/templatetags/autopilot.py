from django import template
from django.http import HttpRequest

from chat.models import Rule
from core.caller import caller_of
from core.pages import once_per_request
from missions.document import Mission, Store
from runs.autopilot.selectors import Standing, standings_for
from runs.autopilot.terms import may_run_unattended
from runs.selectors import rule_scope_of

register = template.Library()


@register.simple_tag(takes_context=True)
def autopilot_standing(context: template.Context) -> Standing | None:
    """That of the mission which the page is showing."""
    found = _standings(context["request"], context["store"])
    return next((one for one in found if one.mission.id == context["mission"].id), None)


@once_per_request
def _standings(request: HttpRequest, store: Store) -> list[Standing]:
    return standings_for(caller_of(request), store)


@register.filter
def has_work_for_autopilot(mission: Mission) -> bool:
    return not mission.is_settled and any(may_run_unattended(goal) and not goal.done for goal in mission.goals)


@register.simple_tag(takes_context=True)
def mission_rules(context: template.Context) -> list[Rule]:
    is_private = caller_of(context["request"]).sees_private
    return list(Rule.objects.filter(scope=rule_scope_of(context["mission"].id))) if is_private else []
