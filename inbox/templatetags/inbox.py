import json

from django import template

from inbox.needs import Need, needs_of

register = template.Library()


@register.simple_tag(takes_context=True)
def needs_you(context: template.Context) -> list[Need]:
    return needs_of(context["request"])


@register.filter
def for_notifying(needs: list[Need]) -> str:
    return json.dumps([(need.kind, need.title[:100], need.url) for need in needs])
