from django import template
from django.http import HttpRequest
from django.utils.html import format_html_join

from agents.events import Ruling
from core.caller import caller_of
from core.pages import once_per_request
from runs import selectors
from runs.models import Run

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
def latest_run(context: template.Context) -> Run | None:
    """The newest run of the goal that the page is showing. A plan that is not yet saved has none."""
    if context.get("unsaved"):
        return None
    return _latest_runs(context["request"], context["mission"].id).get(context["goal"].id)


@once_per_request
def _latest_runs(request: HttpRequest, mission_id: str) -> dict[str, Run]:
    return selectors.latest_runs(caller_of(request), mission_id)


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
