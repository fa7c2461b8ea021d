from itertools import zip_longest
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from chat import markdown
from chat.folds import folds_of
from chat.highlighting import highlighted
from chat.models import Turn
from chat.transcript import Data, Transcript
from core.text import dollars

register = template.Library()
register.filter("folds", folds_of)


@register.filter(name="markdown")
def as_markdown(text: str, is_finished: bool = True) -> str:
    return markdown.render_finished(text) if is_finished else markdown.render(text)


@register.filter
def transcript(turn: Turn) -> Transcript:
    return Transcript.of(turn)


@register.filter
def action(call: Data) -> SafeString:
    """What a tool call does, or would do once it is approved, for a `<pre>`."""
    if diff := call.get("diff"):
        return format_html("<strong>{}</strong>\n{}", call.get("path") or call["message"], highlighted(diff, "diff"))
    return highlighted(call["message"], call.get("language", ""))


@register.filter
def described_choices(question: Data) -> list[tuple[str, str]]:
    """Each choice with its description, unless that only repeats it."""
    pairs = zip_longest(question["choices"], question.get("descriptions", ()), fillvalue="")
    return [(choice, "" if description == choice else description) for choice, description in pairs]


register.filter(dollars)


@register.filter
def usage_line(usage: dict[str, Any]) -> str:
    if not (usage.get("input_tokens") or usage.get("output_tokens")):
        return ""
    tokens = f"{usage['input_tokens']:,} in, {usage['output_tokens']:,} out"
    return " · ".join(filter(None, (usage["model"], tokens, dollars(usage["cost_usd"]))))
