from contextlib import suppress
from typing import Any

from django import template
from django.utils.text import Truncator

from core.errors import InvalidPayload
from missions import briefings, copy_text, dates, export, pace, selectors
from missions.document import Goal, Mission
from missions.models import Report
from missions.pages.goals import GoalsView
from missions.planner.tasks import read_plan

EXCERPT_LENGTH = 420
EXCERPT_SECTIONS = ("When / Where", "Next physical action")

register = template.Library()

register.filter("countdown", dates.countdown)
register.filter("briefing", briefings.parse)
register.filter("copy_text", copy_text.copy_text)
register.filter("pace", pace.pace_of)
register.filter("awaits_verdict", pace.awaits_verdict)
register.filter("inline", export.inline)
register.filter("fenced", export.fenced)


@register.filter
def holds_plan(reply: str) -> bool:
    with suppress(InvalidPayload):
        return "mini_goals" in reply and bool(read_plan(reply))
    return False


@register.filter
def excerpt(goal: Goal, mission: Mission) -> str:
    """What the focused card shows of a goal's text: the first step for a person, the task for an agent."""
    text = copy_text.copy_text(mission, goal).text
    if not goal.is_human:
        return Truncator(text.removeprefix("/goal ").partition("\n\n")[0]).chars(EXCERPT_LENGTH)
    steps = [str(section) for section in briefings.parse(text).sections if section.label in EXCERPT_SECTIONS]
    return Truncator("\n".join(steps) or text).chars(EXCERPT_LENGTH)


@register.filter
def percent_done(mission: Mission) -> int:
    """For the label only: the bar itself is drawn from the exact fraction. Halves round up."""
    total = len(mission.goals)
    return (200 * mission.done_count + total) // (2 * total) if total else 0


@register.inclusion_tag("missions/_backup_list.html", takes_context=True)
def backup_list(context: template.Context, limit: int | None = None) -> dict[str, Any]:
    """A tag, because the page for an unreadable store is rendered by the error handler and has no view."""
    summaries = selectors.backup_summaries(limit=limit) if context["caller"].sees_private else []
    return {"summaries": summaries, "request": context["request"], "blocked": context["blocked"]}


@register.filter
def report_on(view: GoalsView, goal: Goal) -> Report | None:
    return view.reports.get(goal.id)
