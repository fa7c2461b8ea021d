"""A model's Markdown as HTML that can run nothing, fetches nothing and loses none of the text."""

from functools import lru_cache

from django.utils.safestring import SafeString


def render(text: str) -> SafeString:
    # The parser is imported on first use, so that a server that never chats does not carry it.
    from chat.markdown.parser import PARSER

    return SafeString(PARSER.render(text))


# Not for a reply that still grows, whose every state would push out a finished one.
render_finished = lru_cache(maxsize=64)(render)
