"""A page that uses `preview` includes `previews/_head.html` in its head."""

from django import template

from previews import names
from previews.comparing.documents import Version
from previews.documents import changes_in
from previews.showing import Shown, preview_of
from previews.sources import Source

register = template.Library()
register.filter("readable_path", names.readable)


@register.inclusion_tag("previews/_preview.html", takes_context=True)
def preview(context: template.Context, source: Source, path: str) -> Shown:
    return preview_of(context.get("request"), source, path)


@register.inclusion_tag("previews/_changes.html", takes_context=True)
def changes(context: template.Context, source: Source, path: str, *, since: Source, was: str) -> Shown:
    return changes_in(context.get("request"), Version(source, path), since=Version(since, was))


@register.simple_tag(takes_context=True)
def download_url(context: template.Context, source: Source, path: str) -> str:
    return names.file_url(context.get("request"), "preview-file", source, path)
