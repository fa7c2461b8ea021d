import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from django import template
from django.utils.text import Truncator, get_text_list

from core.errors import InvalidPayload
from missions import briefings, copy_text, dates, export, pace, selectors
from missions.document import Goal, Mission, Store
from missions.pages.goals import goal_url
from missions.pages.order_chart import order_chart
from missions.plans.extraction import plan_extract
from missions.plans.validation import plan_validate
from missions.work import Accepted, Work

EXCERPT_LENGTH = 420
EXCERPT_SECTIONS = ("When / Where", "Next physical action")

register = template.Library()

register.filter("countdown", dates.countdown)
register.filter("day_in_words", dates.day_in_words)
register.filter("briefing", briefings.parse)
register.filter("countdown_to", dates.countdown_to)
register.filter("order_chart", order_chart)
register.filter("waits_for", Mission.waits_for)
register.filter("all_before", Mission.all_before)
register.filter("files_of", Work.files_of)
register.filter("pace", pace.pace_of)
register.filter("awaits_verdict", pace.awaits_verdict)
register.filter("inline", export.inline)
register.filter("fenced", export.fenced)
register.simple_tag(copy_text.copy_text_in_context, name="text_to_copy")


@register.filter
def holds_plan(reply: str) -> bool:
    with suppress(InvalidPayload):
        return "mini_goals" in reply and bool(plan_validate(plan_extract(reply)))
    return False


@register.filter
def first_steps(briefing: str) -> str:
    steps = [str(section) for section in briefings.parse(briefing).sections if section.label in EXCERPT_SECTIONS]
    return Truncator("\n".join(steps) or briefing).chars(EXCERPT_LENGTH)


@register.filter
def asks_for_outcome(mission: Mission, goal: Goal) -> bool:
    return goal.is_human and not (goal.done or mission.has_newer_schema)


@register.filter
def of_goal(by_id: Mapping[str, object], goal: Goal) -> object:
    return by_id.get(goal.id)


@register.filter
def goal_numbers(goals: Sequence[Goal]) -> str:
    numbers = get_text_list([str(goal.num) for goal in sorted(goals, key=lambda goal: goal.num)], "and")
    return f"goal{'s' * (len(goals) > 1)} {numbers}" if goals else ""


@register.filter
def delivering(work: Work, goals: Sequence[Goal]) -> list[tuple[Goal, Accepted | None, Sequence[str]]]:
    """Those of the goals that have left files, each with its run if it had one, and the files."""
    return [(goal, work.accepted.get(goal.id), files) for goal in goals if (files := work.delivered_by(goal))]


@register.filter
def alone(item: object) -> list[object]:
    return [item]


@register.filter
def lines(items: Sequence[str]) -> str:
    return "\n".join(items)


@register.filter
def one_line(text: str | None) -> str:
    """For a field of one line, from which a browser would drop a line break, and so join two words."""
    return re.sub(r"\s*[\r\n]\s*", " ", text or "")


@register.filter
def mission_called(store: Store, mission_id: str) -> Mission | None:
    return store.missions.get(mission_id)


@register.filter
def title_of(store: Store, mission_id: str) -> str:
    mission = store.missions.get(mission_id)
    return (mission.title or "Untitled mission") if mission else "A mission that is gone"


@register.simple_tag(takes_context=True, name="mission_url")
def url_of_mission(context: template.Context, mission_id: str, goal_id: str = "") -> str:
    return goal_url(context["request"], context["store"], mission_id, goal_id)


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
