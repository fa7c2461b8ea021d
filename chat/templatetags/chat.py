from typing import Any

from django import template

from chat import markdown
from chat.models import Turn
from chat.transcript import Transcript

register = template.Library()


@register.filter(name="markdown")
def as_markdown(text: str, is_finished: bool = True) -> str:
    return markdown.render_finished(text) if is_finished else markdown.render(text)


@register.filter
def transcript(turn: Turn) -> Transcript:
    return Transcript.of(turn)


@register.filter
def dollars(cost: float | None) -> str:
    if cost is None:
        return "cost unknown"
    return f"${cost:.4f}" if 0 < cost < 0.01 else f"${cost:,.2f}"


@register.filter
def usage_line(usage: dict[str, Any]) -> str:
    if not (usage.get("input_tokens") or usage.get("output_tokens")):
        return ""
    tokens = f"{usage['input_tokens']:,} in, {usage['output_tokens']:,} out"
    return " · ".join(filter(None, (usage["model"], tokens, dollars(usage["cost_usd"]))))
