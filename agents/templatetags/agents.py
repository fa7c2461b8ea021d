from typing import Any

from django import template
from django.template.defaulttags import querystring
from django.utils.html import format_html
from django.utils.safestring import SafeString

from agents import pages
from agents.drivers import DRIVERS
from agents.permissions import Network, Permissions
from agents.personas.library import library_for
from agents.personas.persona import Persona
from agents.presentation import Presentation
from core.caller import caller_of
from core.pages import route_url

register = template.Library()


@register.simple_tag(takes_context=True)
def page_url(context: template.Context, name: str, *args: object, **query: object) -> str:
    return pages.page_url(context["request"], name, *args, **query)


@register.simple_tag(takes_context=True)
def same_page_for(context: template.Context, agent: Presentation) -> str:
    """This page as the other agent's, or that agent's board where this page belongs to neither."""
    request = context["request"]
    own_prefix = f"/agents/{pages.agent_of(request).slug}"
    if request.resolver_match and request.path.startswith(own_prefix):
        return f"/agents/{agent.slug}{request.get_full_path().removeprefix(own_prefix)}"
    if request.resolver_match and request.resolver_match.url_name == "graph":
        # A conversation belongs to one agent.
        return querystring(context, agent=agent.slug, c=None, back=None)
    return route_url(request, "board", agent)


@register.simple_tag(takes_context=True)
def tab(context: template.Context, label: str, name: str, *pages_under_it: str) -> SafeString:
    request = context["request"]
    is_current = request.resolver_match and request.resolver_match.url_name in (name, *pages_under_it)
    current = "page" if is_current else "false"
    return format_html('<a href="{}" aria-current="{}">{}</a>', pages.page_url(request, name), current, label)


@register.simple_tag(takes_context=True)
def persona_list(context: template.Context) -> list[Persona]:
    return library_for(caller_of(context["request"])).personas


@register.simple_tag
def permission_levels() -> list[tuple[str, Any]]:
    return list(Permissions.choices)


@register.simple_tag
def network_choices() -> list[tuple[str, Any]]:
    return list(Network.choices)


@register.filter
def promises(agent: Presentation, confined: bool = False) -> list[tuple[Permissions, str]]:
    return list(DRIVERS[agent.slug].promises(confined=confined).items())


@register.filter
def limits_network(agent: Presentation) -> bool:
    return DRIVERS[agent.slug].limits_network


@register.filter
def why_network_is_open(agent: Presentation) -> str:
    return DRIVERS[agent.slug].why_network_is_open()
