from typing import Any

from django import template

from core.caller import caller_of
from runs.pages.branch import card_for

register = template.Library()


@register.simple_tag(takes_context=True)
def branch_card(context: template.Context) -> dict[str, Any] | None:
    """That of the mission which the page is showing."""
    return card_for(caller_of(context["request"]), context["mission"])
