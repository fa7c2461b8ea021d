import json

from django import template

from inbox.models import Event
from inbox.needs import Need
from inbox.pages import needs_of
from inbox.timeline import timeline_of
from missions.document import Mission

EVENTS_ON_A_MISSION = 100

register = template.Library()


@register.simple_tag(takes_context=True)
def needs_you(context: template.Context) -> list[Need]:
    return needs_of(context["request"])


@register.simple_tag(takes_context=True)
def mission_timeline(context: template.Context, mission: Mission) -> list[Event]:
    return timeline_of(mission, context["caller"], most=EVENTS_ON_A_MISSION)


@register.filter
def for_notifying(needs: list[Need]) -> str:
    return json.dumps([(need.id, need.kind.label, need.title[:100], need.url) for need in needs])
