"""A Markdown file as HTML. It is read as a reply is, except that it can show the images that lie beside it."""

from collections.abc import Callable
from typing import Any

from django.utils.html import format_html
from django.utils.safestring import SafeString
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from mdit_py_plugins.front_matter import front_matter_plugin

from chat.markdown.links import is_web_or_mail
from chat.markdown.parser import reply_parser
from previews.kinds import Kind, kind_of
from previews.names import paths_meant_by


def rendered(text: str, *, path: str, url_of: Callable[[str], str]) -> SafeString:
    return SafeString(_PARSER.render(text, {"path": path, "url_of": url_of}))


def _disarm_links(state: StateCore) -> None:
    """A link to a file would lead to one of our own pages. It keeps its label, and its tooltip names the file."""
    for block in state.tokens:
        for token in block.children or ():
            if token.type == "link_open" and not is_web_or_mail(str(token.attrs["href"])):
                token.attrs = {"title": token.attrs["href"]}


def _image(renderer: Any, tokens: list[Token], index: int, options: Any, env: dict[str, Any]) -> str:
    reference, label = str(tokens[index].attrs["src"]), tokens[index].content
    paths = paths_meant_by(reference, base=env["path"])
    if paths and kind_of(paths[0]) is Kind.IMAGE:
        return format_html('<img src="{}" alt="{}" loading="lazy">', env["url_of"](paths[0]), label or reference)
    if reference.startswith("data:image/"):
        reference = "embedded in the text"
    return format_html('<span class="muted">[Image not shown: {} ({})]</span>', label, reference)


def _front_matter(renderer: Any, tokens: list[Token], index: int, options: Any, env: dict[str, Any]) -> str:
    return format_html("<pre>{}</pre>", tokens[index].content)


_PARSER = reply_parser().enable(["image", "reference", "entity"]).use(front_matter_plugin)
_PARSER.add_render_rule("front_matter", _front_matter)
vars(_PARSER)["validateLink"] = lambda url: True
_PARSER.core.ruler.push("disarm_links", _disarm_links)
_PARSER.add_render_rule("image", _image)
