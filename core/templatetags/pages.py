import json
import re
import zlib
from functools import cache
from typing import Any

from django import template
from django.conf import settings
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from core import pages

register = template.Library()

_WHY_BLOCKED = {
    "demo": "The demo never saves anything",
    "locked": "Unlock this browser to make changes",
    "admin_off": "Admin mode is off",
}


@register.simple_tag(takes_context=True)
def route_url(context: template.Context, name: str, *args: object, **query: object) -> str:
    return pages.route_url(context["request"], name, *args, **query)


@register.simple_tag(takes_context=True)
def writes(context: template.Context) -> str:
    """The attributes of a button that writes: disabled, with the reason, where this caller cannot."""
    blocked = context["blocked"]
    return format_html('disabled title="{}"', _WHY_BLOCKED[blocked]) if blocked else ""


@register.simple_tag(takes_context=True)
def posts_form(context: template.Context, route: str, *args: object, **body: Any) -> SafeString:
    """The attributes that make a form post its fields and `body` to a REST route (see actions.js)."""
    # A turn that is rendered for a socket has no request. The demo has no running turns, so its flag is not missed.
    url = pages.route_url(context.get("request"), route, *args)
    return format_html('data-post="{}" data-body="{}"', url, json.dumps(body, default=str))


@register.simple_tag(takes_context=True)
def posts(context: template.Context, route: str, *args: object, **body: Any) -> SafeString:
    """The same for a button on its own."""
    return format_html("{} {}", posts_form(context, route, *args, **body), writes(context))


@register.simple_block_tag
def confirm(content: str, dialog_id: str, question: str, **options: str) -> SafeString:
    """A dialog that asks before a write. The tag's content says what will happen.

    `yes` and `no` label the buttons, and `action` is what `posts` gave. `said`, and perhaps `then` and `method`,
    become the data attributes that actions.js reads.
    """
    context = {"content": content, "dialog_id": dialog_id, "question": question, **options}
    return render_to_string("core/_confirm.html", context)


@register.simple_tag
def icon(name: str) -> SafeString:
    """A decorative icon. The text beside it is its label."""
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("core/icons.svg"), name
    )


@register.filter
def with_code(message: str) -> SafeString:
    """A message that is also sent to terminals, with its `commands` set as code."""
    return SafeString(re.sub("`([^`]+)`", r"<code>\1</code>", escape(message)))


@register.filter
def dom_id(opaque_id: object) -> str:
    """A stand-in for an id from a file, which may hold anything, that is safe in `id` and `aria-*`."""
    return f"{zlib.crc32(str(opaque_id).encode()):08x}"


@register.simple_tag(takes_context=True)
def slot(context: template.Context, name: str) -> SafeString:
    """Lets a page show something of an app that it may not import.

    An app fills the slot by having the template `<app>/slots/<name>.html`, which gets the context that the page has
    here. Several come in the order of their apps' names. A new one is found at the server's next start.
    """
    assert context.template
    fillers = map(context.template.engine.get_template, _fillers_of(name))
    # A filler's own variables must not overwrite those of the page.
    with context.push():
        return SafeString("".join(filler.render(context).strip() for filler in fillers))


@cache
def _fillers_of(slot: str) -> list[str]:
    folder = settings.ASSETS_DIR / "templates"
    return sorted(str(path.relative_to(folder)) for path in folder.glob(f"*/slots/{slot}.html"))
