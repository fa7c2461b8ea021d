import json
import re
import zlib
from typing import Any

from django import template
from django.template.defaulttags import querystring
from django.templatetags.static import static
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from agents import pages
from agents.presentation import Presentation

register = template.Library()

_WHY_BLOCKED = {
    "demo": "The demo never saves anything",
    "locked": "Unlock this browser to make changes",
    "admin_off": "Admin mode is off",
}


@register.simple_tag(takes_context=True)
def page_url(context: template.Context, name: str, *args: object, **query: object) -> str:
    return pages.page_url(context["request"], name, *args, **query)


@register.simple_tag(takes_context=True)
def route_url(context: template.Context, name: str, *args: object, **query: object) -> str:
    return pages.route_url(context["request"], name, *args, **query)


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
    return pages.route_url(request, "board", agent)


@register.simple_tag(takes_context=True)
def writes(context: template.Context) -> str:
    """The attributes of a button that writes: disabled, with the reason, where this caller cannot."""
    blocked = context["blocked"]
    return format_html('disabled title="{}"', _WHY_BLOCKED[blocked]) if blocked else ""


@register.simple_tag(takes_context=True)
def posts_form(context: template.Context, route: str, *args: object, **body: Any) -> SafeString:
    """The attributes that make a form post its fields and `body` to a REST route (see actions.js)."""
    # A socket renders with no request, and never for the demo.
    url = pages.route_url(context.get("request"), route, *args)
    return format_html('data-post="{}" data-body="{}"', url, json.dumps(body, default=str))


@register.simple_tag(takes_context=True)
def posts(context: template.Context, route: str, *args: object, **body: Any) -> SafeString:
    """The same for a button on its own."""
    return format_html("{} {}", posts_form(context, route, *args, **body), writes(context))


@register.simple_tag
def icon(name: str) -> SafeString:
    """A decorative icon. The text beside it is its label."""
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("icons.svg"), name)


@register.filter
def with_code(message: str) -> SafeString:
    """A message that is also sent to terminals, with its `commands` set as code."""
    return SafeString(re.sub("`([^`]+)`", r"<code>\1</code>", escape(message)))


@register.filter
def dom_id(opaque_id: object) -> str:
    """A stand-in for an id from a file, which may hold anything, that is safe in `id` and `aria-*`."""
    return f"{zlib.crc32(str(opaque_id).encode()):08x}"


@register.simple_tag(takes_context=True)
def tab(context: template.Context, label: str, name: str, *pages_under_it: str) -> SafeString:
    request = context["request"]
    is_current = request.resolver_match and request.resolver_match.url_name in (name, *pages_under_it)
    current = "page" if is_current else "false"
    return format_html('<a href="{}" aria-current="{}">{}</a>', pages.page_url(request, name), current, label)
