"""Text whose punctuation is not Markdown: formulas, Python's special names and Windows paths.

A formula is shown as it was written, dollar signs included, so mistaking a price for one costs no text.
"""

import re
from collections.abc import Sequence

from django.utils.html import format_html
from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.dollarmath.index import math_block_dollar

# Without a limit, every `$$` that is never closed would be followed to the end of the reply.
MOST_FORMULA_LINES = 40

# The inline rule of mdit-py-plugins would take "$5, see `$HOME`" for a formula, and it does not know LaTeX's brackets.
FORMULA = r"""
      \$\$ [^$`]+ \$\$
    | (?<![A-Za-z0-9$]) \$ (?!\s) [^$`\n]+ (?<![\s\\]) \$ (?![A-Za-z0-9{(])
    | \\\( (?:(?!\\[()])[^`])+ \\\)
    | \\\[ \s (?:(?!\\[\[\]])[^`])+ \\\]
"""
_VERBATIM = re.compile(
    rf"""(?P<formula> {FORMULA} )
    | (?<!\w) __[a-z]+(?:_[a-z]+)*__
    | (?<=\b[A-Z]) :\\ [^\s`*\[\]]*
    """,
    re.VERBOSE,
)
_dollar_block = math_block_dollar(allow_labels=False, allow_blank_lines=False)


def plugin(parser: MarkdownIt) -> None:
    parser.inline.ruler.before("escape", "verbatim", _inline)
    parser.block.ruler.before("fence", "math_block", _block, {"alt": ["paragraph"]})
    parser.add_render_rule("math_inline", _inline_html)
    parser.add_render_rule("math_block", _block_html)


def _inline(state: StateInline, silent: bool) -> bool:
    if not (found := _VERBATIM.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("math_inline" if found["formula"] else "text", "", 0).content = found[0]
    state.pos = found.end()
    return True


def _block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    line = state.line
    found = _dollar_block(state, start, min(end, start + MOST_FORMULA_LINES), silent)
    if found and silent:
        # The plugin's rule takes the lines even when it is only asked whether they would end a paragraph.
        state.tokens.pop()
        state.line = line
    return found


def _inline_html(renderer: RendererHTML, tokens: Sequence[Token], index: int, *rest: object) -> str:
    return format_html('<span class="formula" dir="ltr">{}</span>', tokens[index].content)


def _block_html(renderer: RendererHTML, tokens: Sequence[Token], index: int, *rest: object) -> str:
    return format_html('<p class="formula" dir="ltr">$${}$$</p>', tokens[index].content)
