"""A model's Markdown as HTML that can run nothing and fetch nothing."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

if TYPE_CHECKING:
    from markdown_it import MarkdownIt


def render(text: str) -> SafeString:
    parser = _parser()
    tokens = parser.parse(text)
    for token in tokens:
        # A column's alignment is an inline style, which the page's policy forbids.
        token.attrs.pop("style", None)
        if token.type.startswith("heading_"):
            token.tag = f"h{min(6, int(token.tag[1]) + 2)}"
    return SafeString(parser.renderer.render(tokens, parser.options, {}))


# Not for a reply that still grows, whose every state would push out a finished one.
render_finished = lru_cache(maxsize=64)(render)


@cache
def _parser() -> "MarkdownIt":
    # Imported here, so that a server that never chats does not carry it.
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False, "breaks": True, "linkify": True})
    parser.enable(["table", "strikethrough", "linkify"]).disable("image")
    # Or every main.py and README.md would be a link.
    parser.linkify.set({"fuzzy_link": False, "fuzzy_email": False})  # type: ignore[union-attr]
    parser.add_render_rule("table_open", lambda *_: '<div class="table" tabindex="0"><table>')
    parser.add_render_rule("table_close", lambda *_: "</table></div>")
    vars(parser)["validateLink"] = lambda url: url.lower().startswith(("http://", "https://", "mailto:"))
    for rule in ("fence", "code_block"):
        parser.add_render_rule(rule, _code)
    parser.add_render_rule("link_open", _link)
    return parser


def _code(renderer: Any, tokens: Any, index: int, *rest: Any) -> str:
    language = tokens[index].info.strip().partition(" ")[0][:30]
    return render_to_string("chat/_code.html", {"code": tokens[index].content, "language": language})


def _link(renderer: Any, tokens: Any, index: int, *rest: Any) -> str:
    link = tokens[index]
    link.attrs.update(target="_blank", rel="noopener noreferrer", title=link.attrs["href"])
    return str(renderer.renderToken(tokens, index, *rest))
