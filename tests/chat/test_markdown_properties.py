"""No input loses text. Only Markdown's own punctuation may go."""

import re
from html.parser import HTMLParser
from itertools import count

from hypothesis import given, settings
from hypothesis import strategies as st

from chat.markdown import render

# Each W becomes a word, and each N a number, that occurs nowhere else in the reply.
INLINE = [
    *("W", "**W**", "_W_", "~~W~~", "`W | W`", "$W*W*W$", "\\(W\\)", "**W。**W", "&W;", "&#N;", "\\W", "C:\\W"),
    *("<W W='W'>", "</W>", "<!-- W -->", "<W:W>", "<W@W.test>", "https://W.test/W", "<https://W.test/W>"),
    *("[W](https://W.test/W)", '[W](https://W.test "W")', "![W](https://W.test 'W')", '[W](W:W "W")', "[W][W]"),
    *("[](https://W.test)", *"|*_`$[]()<>\\!#\"' \t", "\u00a0", "\u3000", "\0", "$$"),
]
BLOCKS = [
    *("{}", "# {}", "{}\n===", "    {}", "N. {}\nN. {}", "```W W\n{}\n```", "~~~{}", "$$\n{}\n$$ (W)", "$${}$$"),
    *("| W | W |\n|---|:-:|\n| {} | {} | W |", "W | {}\n-|-\n{} | W | W | W", "|W|\n|-|\n{}|W|W"),
    *("[W]: https://W.test 'W'", "[W]: {}", "<W>\n{}\n</W>"),
]
OWN_MARKERS = re.compile(r"w\d+w|7\d{5}")

line = st.lists(st.sampled_from(INLINE), max_size=6).map("".join)
containers = st.lists(st.sampled_from(["> ", "- ", "N. "]), max_size=3).map("".join)


@st.composite
def block(draw):
    first, *rest = draw(st.sampled_from(BLOCKS)).format(draw(line), draw(line)).split("\n")
    opening = draw(containers) * draw(st.sampled_from([1, 1, 4, 15]))
    indent = draw(st.sampled_from(["", re.sub("[^>]", " ", opening.replace("N", "700000"))]))
    return "\n".join([opening + first, *(indent + one for one in rest)]) + draw(st.sampled_from(["\n", "\n\n", "\r"]))


def numbered(template):
    numbers = count(700_000)
    return re.sub("[WN]", lambda mark: f"w{next(numbers)}w" if mark[0] == "W" else str(next(numbers)), template)


replies = st.lists(block(), max_size=5).map("".join).map(numbered)


class Page(HTMLParser):
    """What a reader can see: the text, each item's number, and the address in each link's tooltip."""

    def __init__(self, html):
        super().__init__()
        self.text, self.attributes, self.addresses = "", set(), []
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        self.attributes.update(given)
        self.text += f" {given['value']} " if "value" in given else ""
        if tag == "a":
            self.addresses.append(given["title"])

    def handle_endtag(self, tag):
        if tag == "a":
            self.text += f" {self.addresses.pop()} "

    def handle_data(self, data):
        self.text += data


def missing_in_order(written, shown):
    remaining = iter(shown)
    return [one for one in written if one not in remaining]


@settings(max_examples=600)
@given(replies)
def test_every_word_and_number_is_shown_in_order(reply):
    shown = Page(render(reply)).text

    assert missing_in_order(OWN_MARKERS.findall(reply), OWN_MARKERS.findall(shown)) == []


@given(st.lists(st.text(max_size=4) | st.sampled_from([*"\n|*_`$[]()<>\\#&;-", "1. ", "\n-|-\n", "```"])).map("".join))
def test_every_letter_and_digit_of_any_text_is_shown_in_order(text):
    assert missing_in_order(filter(str.isalnum, text), Page(render(text)).text) == []


@given(replies)
def test_no_attribute_can_style_or_run_anything(reply):
    ours = {"class", "dir", "href", "title", "target", "rel", "start", "value", "tabindex", "type", "aria-hidden"}

    assert Page(render(reply)).attributes - {"data-copy-code", "data-label"} <= ours
