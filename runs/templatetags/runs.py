from django import template
from django.http import HttpRequest
from django.utils.html import format_html_join

from agents.events import Ruling
from core.caller import caller_of
from core.names import some_of
from core.pages import once_per_request
from runs import selectors
from runs.models import Run
from runs.models.parts import Command, EarlierCheck
from runs.review.stack import review_stack

register = template.Library()
register.filter(some_of)
register.filter(review_stack)

# By whether a check passed before the agent began, and whether it passes now.
_BEFORE_AND_AFTER: dict[tuple[bool | None, bool | None], str] = {
    (False, True): "Failed before, passes now.",
    (True, True): "Passed before, so it shows only that nothing broke.",
    (False, False): "Failed before too.",
    (True, False): "Passed before, so something broke.",
    (False, None): "Failed before the agent began.",
    (True, None): "Passed before the agent began.",
}


@register.simple_tag(takes_context=True)
def latest_run(context: template.Context) -> Run | None:
    """The newest run of the goal that the page is showing. A plan that is not yet saved has none."""
    if context.get("unsaved"):
        return None
    return _latest_runs(context["request"], context["mission"].id).get(context["goal"].id)


@register.simple_tag(takes_context=True)
def mission_runs(context: template.Context) -> dict[str, Run]:
    return _latest_runs(context["request"], context["mission"].id)


@once_per_request
def _latest_runs(request: HttpRequest, mission_id: str) -> dict[str, Run]:
    return selectors.latest_runs(caller_of(request), mission_id)


@register.filter
def ruling_label(ruling: str) -> str:
    return Ruling(ruling).label


@register.filter
def before_and_after(check: Command) -> str:
    if isinstance(check, EarlierCheck):
        excuse = " It was failing before this run began." if check.is_excused else ""
        return f"From “{check.goal_title[:100]}”.{excuse}"
    return _BEFORE_AND_AFTER.get((check.passed_before, check.passed), "")


@register.filter
def duration(seconds: float) -> str:
    return f"{seconds:.0f} s" if seconds < 60 else f"{seconds / 60:.0f} min"


@register.filter
def marked_diff(diff: str) -> str:
    lines = (({"+": "ins", "-": "del"}.get(line[:1], "span"), line) for line in diff.split("\n"))
    return format_html_join("\n", "<{0}>{1}</{0}>", lines)
