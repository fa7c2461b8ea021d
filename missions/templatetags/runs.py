import json
from collections.abc import Mapping
from typing import Any

from django import template
from django.utils.html import format_html_join

from agents.events import Ruling
from missions.document import Goal
from missions.needs_you import Need, needs_of

register = template.Library()

_RULINGS = {
    Ruling.DONE: "Done",
    Ruling.CONTINUE: "Not yet",
    Ruling.WAIT: "Wait",
    Ruling.IMPOSSIBLE: "Impossible",
    Ruling.ERROR: "The judge failed",
    Ruling.UNKNOWN: "Unknown",
}


@register.simple_tag(takes_context=True)
def needs_you(context: template.Context) -> list[Need]:
    return needs_of(context["request"])


@register.filter
def for_notifying(needs: list[Need]) -> str:
    return json.dumps([(need.kind, need.title[:100], need.url) for need in needs])


@register.filter
def of_goal(by_goal_id: Mapping[str, Any], goal: Goal) -> Any:
    # A preview has no view of runs, which a template gives as "".
    return by_goal_id.get(goal.id, ()) if by_goal_id else ()


@register.filter
def ruling_label(ruling: Ruling) -> str:
    return _RULINGS[ruling]


@register.filter
def duration(seconds: float) -> str:
    return f"{seconds:.0f} s" if seconds < 60 else f"{seconds / 60:.0f} min"


@register.filter
def marked_diff(diff: str) -> str:
    lines = (({"+": "ins", "-": "del"}.get(line[:1], "span"), line) for line in diff.split("\n"))
    return format_html_join("\n", "<{0}>{1}</{0}>", lines)
