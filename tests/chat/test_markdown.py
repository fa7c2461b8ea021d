# ruff: noqa: RUF001 (Chinese punctuation is among what is tested here.)
import re
from html import unescape

import pytest

from chat.markdown import render

TABLE = "| Command | Does |\n|---|--:|\n"


def shown(text):
    return unescape(re.sub("<[^>]*>", "", render(text))).strip()


def cells(text):
    return [re.sub("<[^>]*>", "", cell) for cell in re.findall("<t[hd](?: [^>]*)?>(.*?)</t[hd]>", render(text))]


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "[click](javascript:alert(1))",
        "[click](JaVa&#x53;cript:alert(1))",
        "[click](data:text/html,x)",
        "[tick](/unlock?token=1)",
        "<javascript:alert(1)>",
        '```"><img src=x>\n<img src=x>\n```',
    ],
)
def test_markup_and_active_links_stay_text(text):
    assert not any(tag in render(text) for tag in ("<script", "<img", "<a "))


def test_remote_image_is_a_link_and_fetches_nothing():
    html = render("![chart](https://example.test/chart.png)")

    assert "<img" not in html
    assert 'rel="noopener noreferrer"' in html


def test_bare_address_is_a_link_and_a_file_name_is_not():
    html = render("See https://example.test/guide and main.py")

    assert html.count("<a ") == 1
    assert 'href="https://example.test/guide"' in html


@pytest.mark.parametrize("depth", [10, 100])
def test_text_in_and_after_a_deep_list_is_kept(depth):
    deep = "".join(f"{'  ' * level}- step{level}\n" for level in range(depth))

    words = re.findall(r"\w+", shown(f"{deep}\nWarning"))

    assert words == [*(f"step{level}" for level in range(depth)), "Warning"]


def test_list_ten_deep_is_ten_lists():
    assert render("".join(f"{'  ' * level}- step\n" for level in range(10))).count("<ul") == 10


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("| `ls | wc` | counts files |", ["ls | wc", "counts files"]),
        (r"| `ls \| wc` | counts files |", ["ls | wc", "counts files"]),
        ("| ``a ` || b`` | either |", ["a ` || b", "either"]),
        ("| $|x|$ | size |", ["$|x|$", "size"]),
        ("|$5|10$|", ["$5", "10$"]),
        ("| ls | wc | counts files |", ["ls", "wc | counts files"]),
        ("ls | wc | counts files", ["ls", "wc | counts files"]),
        ("| ls |", ["ls", ""]),
    ],
)
def test_row_keeps_every_cell(row, expected):
    assert cells(TABLE + row)[2:] == expected


def test_header_may_hold_a_pipe_in_code():
    assert cells("| `a | b` | c |\n|---|---|") == ["a | b", "c"]


def test_short_rows_under_a_wide_header_are_not_padded_into_a_huge_page():
    text = f"{'|a' * 250}|\n{'|-' * 250}|\n" + "b\n" * 250

    assert len(render(text)) < 20 * len(text)


def test_aligned_column_has_no_inline_style():
    assert "style" not in render(f"{TABLE}| a | b |")


@pytest.mark.parametrize(
    "text",
    [
        "$x*y*z$",
        "$a *b* c$ and $$a_{1} *b* c_{2}$$",
        "$$\na\n=\n- b *c*\n$$",
        r"\(a *b* \{c\}\) and \[ a *b* \]",
        "$5 and $10",
        "2*3*4 and x**2 + y**2 and f(x)*g(x)*2",
        "__init__.py",
        r"C:\Users\.config\_old",
        "Write &lt; in a <div>, <!-- not here -->",
        "[main.py](src/main.py)",
        '[1]: https://example.test/a%20b "The guide"',
    ],
)
def test_text_reads_as_it_was_written(text):
    assert shown(text) == text


def test_formula_straight_after_a_sentence_is_kept_whole():
    assert shown("So:\n$$\na\n=\nb\n$$") == "So:\n$$\na\n=\nb\n$$"


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("**注意：**先备份", "<strong>注意：</strong>先备份"),
        ("请**「保存」**文件", "请<strong>「保存」</strong>文件"),
        ("**甲：**乙**丙：**丁", "<strong>甲：</strong>乙<strong>丙：</strong>丁"),
        ("~~删除。~~好", "<s>删除。</s>好"),
        ("**H**yper and un**tie**d", "<strong>H</strong>yper and un<strong>tie</strong>d"),
        ("$5 is **cheap** and $10 is not", "$5 is <strong>cheap</strong> and $10 is not"),
        ("**$5**-**$10**", "<strong>$5</strong>-<strong>$10</strong>"),
        ("$5, see `$?`", '$5, see <code dir="ltr">$?</code>'),
        ("1999. A good year", '<li value="1999" class="long-number"'),
        ("3. a\n7. b", '<li value="7"'),
        ("```python title=bake.py\nif\n```", "python title=bake.py"),
        ("```python title=bake.py\nif\n```", '<span class="syntax-keyword">if</span>'),
        ('[guide](https://example.test "Read first")', "guide</a> (Read first)"),
        ("[](https://example.test)", ">https://example.test</a>"),
        ("Hello.\n\nسلام دنیا.", '<p dir="auto">سلام دنیا.</p>'),
    ],
)
def test_markup_gives(text, html):
    assert html in render(text)


@pytest.mark.parametrize(
    "unit", ["> ", "- ", "1. ", "[", "![a](", "*a ", "**a *", "$$a\n", "\\(", "`|", "\0", "\ud800"]
)
def test_text_after_a_long_run_of_markup_is_kept(unit):
    assert shown(f"{unit * 3000}\n\nWarning").endswith("Warning")
