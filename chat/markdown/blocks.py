"""How deep blocks may nest, which way each one reads, and how headings, list numbers and code are shown."""

from collections.abc import Sequence

from django.template.loader import render_to_string
from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.rules_block import StateBlock, paragraph
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from chat.highlighting import highlighted

# A quotation takes one level, and a list takes two.
DEEPEST_LEVEL = 24

_DIRECTED_TAGS = {"p", "h3", "h4", "h5", "h6", "ul", "ol", "li", "blockquote", "th", "td"}


def plugin(parser: MarkdownIt) -> None:
    # markdown-it discards the rest of the text at its own limit, so ours must be reached first.
    parser.options["maxNesting"] = DEEPEST_LEVEL + 2
    parser.block.ruler.before("table", "too_deep", _too_deep)
    parser.core.ruler.push("dress_blocks", _dress)
    for rule in ("fence", "code_block"):
        parser.add_render_rule(rule, _code)


def _too_deep(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Past the deepest level, a line is a paragraph that keeps its markers."""
    return state.level >= DEEPEST_LEVEL and paragraph(state, start, end, silent)


def _dress(state: StateCore) -> None:
    is_first_child = False
    for token in state.tokens:
        # A tight list hides its paragraphs' tags, which would run two paragraphs together.
        token.hidden = False
        if token.type.startswith("heading_"):
            token.tag = f"h{min(6, int(token.tag[1]) + 2)}"
        if token.type == "list_item_open" and token.info:
            token.attrs["value"] = token.info
            if len(token.info) > 2:
                token.attrs["class"] = "long-number"
        # A browser finds a block's direction only from children that have no `dir`, so the first child gets none.
        if token.nesting == 1 and token.tag in _DIRECTED_TAGS and not is_first_child:
            token.attrs["dir"] = "auto"
        is_first_child = token.nesting == 1
        for child in token.children or ():
            if child.type == "code_inline":
                child.attrs["dir"] = "ltr"


def _code(renderer: RendererHTML, tokens: Sequence[Token], index: int, *rest: object) -> str:
    caption = tokens[index].info.strip()
    language = caption.partition(" ")[0].partition(":")[0]
    code = highlighted(tokens[index].content, language)
    return render_to_string("chat/_code.html", {"code": code, "caption": caption})
