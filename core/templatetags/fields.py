"""Puts an error beside its field, and ties the two together for screen readers."""

from django import template
from django.utils.html import format_html

register = template.Library()


@register.simple_tag
def flagged(problem: str, *key: object) -> str:
    return format_html('aria-invalid="true" aria-describedby="{}"', _error_id(key)) if problem else ""


@register.simple_tag(name="problem")
def problem_text(problem: str, *key: object) -> str:
    return format_html('<p id="{}" class="error">{}</p>', _error_id(key), problem) if problem else ""


def _error_id(key: tuple[object, ...]) -> str:
    return "-".join(map(str, ("error", *key)))
