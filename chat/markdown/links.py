"""Links lead only to web and mail addresses. Any other stays text, as it was written."""

from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token


def is_web_or_mail(url: str) -> bool:
    return url.lower().startswith(("http://", "https://", "mailto:"))


def plugin(parser: MarkdownIt) -> None:
    # Fuzzy matching would make a link of every main.py and README.md.
    parser.linkify.set({"fuzzy_link": False, "fuzzy_email": False})  # type: ignore[union-attr]
    vars(parser)["validateLink"] = is_web_or_mail
    # markdown-it would otherwise decode the percent signs and the punycode in an address that it shows.
    vars(parser)["normalizeLinkText"] = lambda url: url
    parser.core.ruler.push("dress_links", _dress)


def _dress(state: StateCore) -> None:
    for token in state.tokens:
        if token.children:
            token.children = list(_dressed(token.children))


def _dressed(tokens: list[Token]) -> Iterator[Token]:
    """A link's tooltip always tells where it leads, so its own title follows it as text."""
    titles = []
    for index, token in enumerate(tokens):
        yield token
        if token.type == "link_open":
            address = str(token.attrs["href"])
            titles.append(token.attrs.get("title"))
            token.attrs.update(target="_blank", rel="noopener noreferrer", title=address)
            if _has_no_label(tokens[index + 1 : index + 3]):
                yield Token("text", "", 0, content=address)
        elif token.type == "link_close" and (title := titles.pop()):
            yield Token("text", "", 0, content=f" ({title})")


def _has_no_label(following: list[Token]) -> bool:
    return next((token.type for token in following if token.nesting or token.content.strip()), "") == "link_close"
