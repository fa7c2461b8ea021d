"""Two cases in which CommonMark misjudges whether an asterisk is emphasis."""

import re
from functools import partial
from unicodedata import east_asian_width

from markdown_it import MarkdownIt
from markdown_it.parser_inline import RuleFuncInlineType
from markdown_it.rules_inline import StateInline, emphasis, strikethrough

# The sign in `2*3`, `a*b`, `f(x)*y` or `x**2`.
_ARITHMETIC = re.compile(r"(?<=[A-Za-z0-9)\]])(\*[A-Za-z0-9(]|\*\*[0-9])")


def plugin(parser: MarkdownIt) -> None:
    parser.inline.ruler.at("emphasis", partial(_judged, emphasis.tokenize))
    parser.inline.ruler.at("strikethrough", partial(_judged, strikethrough.tokenize))


def _judged(rule: RuleFuncInlineType, state: StateInline, silent: bool) -> bool:
    start, known = state.pos, len(state.delimiters)
    if not rule(state, silent):
        return False
    before = state.src[start - 1] if start else " "
    after = state.src[state.pos] if state.pos < state.posMax else " "
    # Chinese and Japanese put no spaces between words, so punctuation next to a marker says nothing about its side.
    is_east_asian = state.src[start] != "_" and any(
        east_asian_width(one) in ("W", "F", "H") for one in (before, after)
    )
    for delimiter in state.delimiters[known:]:
        if is_east_asian:
            delimiter.open, delimiter.close = not after.isspace(), not before.isspace()
        elif _ARITHMETIC.match(state.src, start):
            delimiter.open = False
    return True
