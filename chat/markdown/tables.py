"""Tables that keep every cell. markdown-it splits a row even inside code, and drops cells past the header's count."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_block.table import escapedSplit, getLine, table
from markdown_it.token import Token

from chat.markdown.verbatim import FORMULA

# markdown-it replaces every NUL before it parses, so one is free to stand for a pipe that separates no cells.
_INNER_PIPE = "\0"
_CODE = r"(?<![`\\]) (`{1,3}) (?!`) .+? (?<!`) \1 (?!`)"
# In a row, a dollar sign before a number or at the end of a cell is a currency.
_CURRENCY = r"\$ (?: \d | \|[\s$\d] )"
_CODE_OR_FORMULA = re.compile(rf"{_CODE} | (?!{_CURRENCY}) (?:{FORMULA})", re.VERBOSE)
# Short rows are padded with empty cells. This bounds the padding, which could be hundreds of times the text's size.
MOST_CELLS_PER_CHARACTER = 4


def plugin(parser: MarkdownIt) -> None:
    parser.block.ruler.at("table", _table, {"alt": ["paragraph"]})
    parser.block.ruler.push("end_of_table", _is_too_short_for_a_row, {"alt": ["blockquote"]})
    parser.add_render_rule("table_open", lambda *_: '<div class="table" dir="auto" tabindex="0"><table>')
    parser.add_render_rule("table_close", lambda *_: "</table></div>")


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if start + 1 >= end:
        return False
    source, known = state.src, len(state.tokens)
    if "masked" not in state.env:
        state.env["masked"] = "\n".join(map(_masked, source.split("\n")))
    state.env["columns"] = getLine(state, start + 1).count("|")
    state.src = state.env["masked"]
    if found := table(state, start, end, silent):
        _mend(state, state.tokens[known:])
    state.src = source
    return found


def _masked(line: str) -> str:
    if "|" not in line:
        return line
    return _CODE_OR_FORMULA.sub(lambda span: re.sub(r"(?<!\\)\|", _INNER_PIPE, span[0]), line)


def _mend(state: StateBlock, tokens: list[Token]) -> None:
    cells: list[Token] = []
    for token in tokens:
        # A column's alignment is an inline style, which the page's policy forbids.
        token.attrs.pop("style", None)
        if token.type == "tr_open" and token.map:
            written, cells = escapedSplit(getLine(state, token.map[0]).strip(" \t").removeprefix("|")), []
        elif token.type == "inline":
            cells.append(token)
        elif token.type == "tr_close":
            if "".join(written[len(cells) :]).strip():
                cells[-1].content = "|".join(written[len(cells) - 1 :]).removesuffix("|").strip()
            for cell in cells:
                cell.content = cell.content.replace(_INNER_PIPE, "|")


def _is_too_short_for_a_row(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    is_in_table = silent and state.parentType == "table"
    return is_in_table and len(getLine(state, line)) * MOST_CELLS_PER_CHARACTER < state.env["columns"]
