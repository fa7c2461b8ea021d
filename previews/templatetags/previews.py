"""A page that uses `preview` includes `previews/_head.html` in its head."""

from django import template

from previews import names
from previews.showing import Shown, preview_of
from previews.sources import Source

register = template.Library()
register.filter("readable_path", names.readable)


@register.inclusion_tag("previews/_preview.html", takes_context=True)
def preview(context: template.Context, source: Source, path: str) -> Shown:
    return preview_of(context.get("request"), source, path)


@register.simple_tag(takes_context=True)
def download_url(context: template.Context, source: Source, path: str) -> str:
    return names.file_url(context.get("request"), "preview-file", source, path)
