import re
from html import unescape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chat.highlighting import LANGUAGES, LONGEST_CODE, LONGEST_LINE, highlighted

PIECES = ["\n", "\r\n", "\r", "\t", " ", "\ufeff", "<b>", "&amp;", '"', "'", "\\", "#", "/*", "$ ", "+", "-", "if"]
code = st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join)


@pytest.mark.parametrize(
    ("source", "language", "span"),
    [
        ("def bake(): pass", "python", '<span class="syntax-keyword">def</span>'),
        ("def bake(): pass", "Py", '<span class="syntax-name">bake</span>'),
        ("ls $HOME", "bash", '<span class="syntax-variable">$HOME</span>'),
        ("ls # all", "sh", '<span class="syntax-comment"># all</span>'),
        ("-old\n+new", "diff", '<span class="syntax-removed">-old</span>'),
        ("-old\n+new", "diff", '<span class="syntax-added">+new</span>'),
    ],
)
def test_code_is_coloured_by_role(source, language, span):
    assert span in highlighted(source, language)


@pytest.mark.parametrize("language", sorted(LANGUAGES))
def test_each_listed_language_has_colours(language):
    assert "<span" in highlighted('# a\n$ if "a"\n+1\n<a b="c">\n# d\n', language)


@pytest.mark.parametrize(
    ("source", "language"),
    [("if 1", ""), ("if 1", "nonesuch"), ("1\n" * LONGEST_CODE, "python"), ("1 " * LONGEST_LINE, "python")],
    ids=["no language", "unknown language", "long code", "long line"],
)
def test_unknown_or_very_long_code_is_only_escaped(source, language):
    assert highlighted(f"{source}<", language) == f"{source}&lt;"


@given(code, st.sampled_from(sorted(LANGUAGES)))
def test_text_never_changes_and_never_becomes_markup(source, language):
    without_spans = re.sub(r'<span class="syntax-\w+">|</span>', "", highlighted(source, language))

    assert "<" not in without_spans
    assert unescape(without_spans) == source
