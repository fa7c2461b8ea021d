"""Syntax colours for code, as spans whose classes `static/chat/code.css` styles."""

from functools import cache, lru_cache
from itertools import groupby
from typing import TYPE_CHECKING

from django.utils.html import escape
from django.utils.safestring import SafeString

if TYPE_CHECKING:
    from pygments.lexer import Lexer

# Lexers are regular expressions, and some take far more than linear time on text that is not in their language.
# So only the widely used ones run, and only on code of a modest size.
LONGEST_CODE = 20_000
LONGEST_LINE = 1000
LANGUAGES = frozenset({
    "bash", "c", "console", "cpp", "csharp", "css", "diff", "docker", "go", "html", "ini", "java", "javascript",
    "json", "jsx", "kotlin", "lua", "make", "php", "powershell", "python", "ruby", "rust", "scss", "sql", "swift",
    "toml", "tsx", "typescript", "xml", "yaml",
})  # fmt: skip

# Each is a role, or none, and the text that has it.
Pieces = list[tuple[str, str]]

# The first entry that a Pygments token belongs to gives its role.
_ROLES = {
    "Comment.Preproc": "keyword",
    "Comment.PreprocFile": "string",
    "Comment": "comment",
    "Keyword.Constant": "constant",
    "Keyword": "keyword",
    "Operator.Word": "keyword",
    "Literal.String": "string",
    "Literal.Number": "constant",
    "Name.Constant": "constant",
    "Name.Attribute": "variable",
    "Name.Variable": "variable",
    "Name.Builtin": "name",
    "Name.Class": "name",
    "Name.Decorator": "name",
    "Name.Exception": "name",
    "Name.Function": "name",
    "Name.Tag": "name",
    "Generic.Inserted": "added",
    "Generic.Deleted": "removed",
    "Generic.Heading": "heading",
    "Generic.Subheading": "heading",
    "Generic.Prompt": "comment",
}


def highlighted(code: str, language: str) -> SafeString:
    """The code as escaped HTML for a `<pre>`. Very long code, or code in an unknown language, gets no colours."""
    return SafeString("".join(_span(role, text) for role, text in _pieces(code, language)))


def highlighted_lines(lines: list[str], language: str) -> list[SafeString]:
    """The same for code that is shown a line at a time. A string or a comment may span several."""
    shown = [""]
    for role, text in _pieces("\n".join(lines), language):
        first, *rest = (_span(role, part) for part in text.split("\n"))
        shown[-1:] = [shown[-1] + first, *rest]
    return list(map(SafeString, shown))[: len(lines)]


def _pieces(code: str, language: str) -> Pieces:
    is_modest = len(code) <= LONGEST_CODE and max(map(len, code.split("\n"))) <= LONGEST_LINE
    if language and is_modest and (known := _aliases().get(language.lower())):
        return _lexed(code, known)
    return [("", code)]


# A reply that is still growing is rendered again and again, and all but its last block of code stay the same.
@lru_cache(maxsize=64)
def _lexed(code: str, language: str) -> Pieces:
    # Lexers expect every line to end, and `get_tokens` would also rewrite line ends and strip blank lines.
    ended = f"{code}\n"
    pieces = [(_role(str(kind)), text) for _, kind, text in _lexer(language).get_tokens_unprocessed(ended) if text]
    if "".join(text for _, text in pieces) != ended:
        return [("", code)]
    role, last = pieces.pop()
    pieces.append((role, last.removesuffix("\n")))
    runs = groupby(pieces, key=lambda piece: piece[0])
    return [(role, "".join(text for _, text in run)) for role, run in runs]


def _span(role: str, text: str) -> str:
    return f'<span class="syntax-{role}">{escape(text)}</span>' if role and text else escape(text)


@cache
def _role(kind: str) -> str:
    return next((role for name, role in _ROLES.items() if f"{kind}.".startswith(f"Token.{name}.")), "")


@cache
def _aliases() -> dict[str, str]:
    """Maps each name and file ending that a language goes by, such as `py` or `yml`, to its name in `LANGUAGES`."""
    # Pygments is imported on first use, so that a server that shows no code does not carry it.
    from pygments.lexers import get_all_lexers

    lexers = get_all_lexers(plugins=False)
    known = [(name, aliases, files) for _, aliases, files, _ in lexers for name in LANGUAGES.intersection(aliases)]
    by_file = {pattern.removeprefix("*.").lower(): name for name, _, patterns in known for pattern in patterns}
    return by_file | {alias: name for name, aliases, _ in known for alias in aliases}


@cache
def _lexer(language: str) -> "Lexer":
    from pygments.lexers import get_lexer_by_name

    # Without `startinline`, PHP is coloured only after a `<?php`, which most snippets leave out.
    return get_lexer_by_name(language, startinline=True)
