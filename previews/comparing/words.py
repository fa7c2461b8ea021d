"""Marks the words that changed in a text, as a word processor does."""

import re
from collections.abc import Iterator

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from previews.comparing.alignment import equal_places

# So many words of what is unchanged stay on each side of a change.
WORDS_AROUND = 20
# Chinese and Japanese have no spaces. A figure such as 1,250.50 is one word, so that it is never shown half changed.
_WORD = re.compile(r"(?:[\u3040-\u30ff\u3400-\u9fff]|\w+(?:[.,'’]\w+)*|\S)\s*|\s+")  # noqa: RUF001


def marked(old: str, new: str) -> SafeString:
    return SafeString("".join(_pieces(_WORD.findall(old), _WORD.findall(new))))


def _pieces(old: list[str], new: list[str]) -> Iterator[str]:
    same: list[str] = []
    old_from = new_from = 0
    is_first = True
    places = equal_places([word.strip() for word in old], [word.strip() for word in new])
    for old_at, new_at in (*places, (len(old), len(new))):
        if (old_at, new_at) != (old_from, new_from):
            yield _shortened(same, keeps_start=not is_first, keeps_end=True)
            yield _in("del", old[old_from:old_at]) + _in("ins", new[new_from:new_at])
            same = []
            is_first = False
        same += new[new_at : new_at + 1]
        old_from, new_from = old_at + 1, new_at + 1
    yield _shortened(same, keeps_start=True, keeps_end=False)


def _in(tag: str, words: list[str]) -> str:
    text = "".join(words)
    return format_html("<{0}>{1}</{0}>{2}", tag, text.rstrip(), text[len(text.rstrip()) :]) if text.strip() else ""


def _shortened(words: list[str], *, keeps_start: bool, keeps_end: bool) -> str:
    if len(words) > 3 * WORDS_AROUND:
        words = [*words[: WORDS_AROUND * keeps_start], "… ", *words[len(words) - WORDS_AROUND * keeps_end :]]
    return escape("".join(words))
