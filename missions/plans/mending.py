"""Undoes what a model, a word processor or a chat app does to JSON.

Only what cannot change the meaning is mended: a library that repairs JSON would complete a cut-off plan. Every
character keeps its place, so that an error further on still has its line and column.
"""

import re

CURLY_QUOTES = "\u201c\u201d\u201e"
ODD_SPACES = "\u00a0\u2002\u2003\u2007\u2009\u200b\u2028\u202f\u3000\ufeff"

_QUOTES = f'"{CURLY_QUOTES}'
_STRING = r'"(?:[^"\\]|\\.)*+"?'
_AFTER_A_STRING = rf"[\s{ODD_SPACES}]*+(?:[:,}}\]]|/[/*]|\Z)"
# A quotation that is part of the text. Its closing mark does not end the string, whatever comes after it.
_QUOTATION = rf"[\u201c\u201e](?!{_AFTER_A_STRING})[^{_QUOTES}\\\n]*+[\u201c\u201d]"
_CURLY_TEXT = rf"(?:[^{_QUOTES}\\]|\\.|{_QUOTATION}|[{CURLY_QUOTES}](?!{_AFTER_A_STRING}))*+"
# Strings are matched too, so that nothing inside one is taken for a slip.
_SLIP = re.compile(
    rf"(?P<string>{_STRING})|[{CURLY_QUOTES}](?P<curly>{_CURLY_TEXT})(?P<end>[{_QUOTES}]?)"
    rf"|//[^\n]*|/\*.*?(?:\*/|\Z)|[{ODD_SPACES}]+",
    re.DOTALL,
)
_TRAILING_COMMA = re.compile(rf"({_STRING})|,(?=\s*[}}\]])", re.DOTALL)
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)


def mended(text: str) -> str:
    return _TRAILING_COMMA.sub(lambda found: found[1] or " ", _SLIP.sub(_put_right, text))


def blanked(found: re.Match[str]) -> str:
    return re.sub(".", " ", found[0])


def _put_right(found: re.Match[str]) -> str:
    if found["curly"] is None:
        return found["string"] or blanked(found)
    text = _ESCAPE.sub(lambda escape: '\\"' if escape[1] in CURLY_QUOTES else escape[0], found["curly"])
    return f'"{text}"' if found["end"] else f'"{text}'
