"""A Markdown file as HTML. It is read as a reply is, except that it can show the images that lie beside it."""

import re
from collections.abc import Callable
from typing import Any
from urllib.parse import quote

from django.utils.html import format_html
from django.utils.safestring import SafeString
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from chat.markdown.links import is_web_or_mail
from chat.markdown.parser import reply_parser
from previews.kinds import Kind, kind_of
from previews.names import paths_meant_by

_EMBED = re.compile(r"!\[\[([^\]|#\n]+)[^\]\n]*\]\]")
_BOXES = {"[ ] ": "☐ ", "[x] ": "☑ ", "[X] ": "☑ "}


def rendered(text: str, *, path: str, url_of: Callable[[str], str]) -> SafeString:
    return SafeString(_PARSER.render(text, {"path": path, "url_of": url_of}))


def _disarm_links(state: StateCore) -> None:
    """A link to a file would lead to one of our own pages. It keeps its label, and its tooltip names the file."""
    for block in state.tokens:
        for token in block.children or ():
            if token.type == "link_open" and not is_web_or_mail(str(token.attrs["href"])):
                token.attrs = {"title": token.attrs["href"]}


def _embed(state: StateInline, silent: bool) -> bool:
    """Obsidian's `![[picture.png|300]]`."""
    found = _EMBED.match(state.src, state.pos)
    if not (found and kind_of(found[1]) is Kind.IMAGE):
        return False
    if not silent:
        state.push("image", "img", 0).attrs = {"src": quote(found[1])}
    state.pos = found.end()
    return True


def _tick_boxes(state: StateCore) -> None:
    """As characters, since a real box would look as if it could be ticked here."""
    for item, text in zip(state.tokens, state.tokens[2:], strict=False):
        if item.type == "list_item_open" and text.type == "inline" and text.content[:4] in _BOXES:
            text.content = _BOXES[text.content[:4]] + text.content[4:]


def _footnote_mark(renderer: Any, tokens: list[Token], index: int, options: Any, env: dict[str, Any]) -> str:
    return format_html("<sup>[{}]</sup>", tokens[index].meta["label"])


def _footnote(renderer: Any, tokens: list[Token], index: int, options: Any, env: dict[str, Any]) -> str:
    if tokens[index].nesting < 0:
        return "</div>"
    return format_html('<div class="footnote"><sup>[{}]</sup>', tokens[index].meta["label"])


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
# Each note stays where it was written, since the plugin would drop one that nothing refers to.
_PARSER.use(footnote_plugin, inline=False, move_to_end=False)
_PARSER.add_render_rule("footnote_ref", _footnote_mark)
_PARSER.add_render_rule("footnote_reference_open", _footnote)
_PARSER.add_render_rule("footnote_reference_close", _footnote)
_PARSER.inline.ruler.before("image", "embed", _embed)
_PARSER.core.ruler.before("inline", "tick_boxes", _tick_boxes)
_PARSER.add_render_rule("front_matter", _front_matter)
vars(_PARSER)["validateLink"] = lambda url: True
_PARSER.core.ruler.push("disarm_links", _disarm_links)
_PARSER.add_render_rule("image", _image)
