from django import template

from core.caller import caller_of
from runs.accepted_checks.selectors import ChecksStatus, checks_status
from runs.machine import State
from runs.models import Run
from runs.review.older_work import WorkOfGoals, older_work_in_words

register = template.Library()


@register.simple_tag(takes_context=True)
def accepted_checks(context: template.Context) -> ChecksStatus:
    """Those of the mission which the page is showing."""
    return checks_status(caller_of(context["request"]), context["mission"])


@register.simple_tag(takes_context=True)
def goals_on_older_work(context: template.Context) -> list[tuple[Run, str]]:
    """Each done goal's accepted run, with what has changed under it. One that is being refreshed is left out."""
    mission = context["mission"]
    if not (caller_of(context["request"]).sees_private and mission.done_count):
        return []
    work = WorkOfGoals(mission.id)
    runs = [work.newest_of(goal.id) for goal in mission.goals if goal.done]
    found = [
        (run, older_work_in_words(work.changed_under(run))) for run in runs if run and run.state == State.ACCEPTED
    ]
    return [(run, words) for run, words in found if words]
