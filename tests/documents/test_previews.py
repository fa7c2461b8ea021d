"""What a page shows of each kind of file."""

import re
from base64 import b64encode

import pytest
from django.template import Context, Template
from hypothesis import example, given
from hypothesis import strategies as st

from core.text import excerpt_of
from previews import assets, showing, tables
from previews.frames import frame_for
from previews.kinds import Kind, is_document
from previews.sources import MemorySource
from tests.support.documents import BUDGET, FLYER, PAGE, one_of_each_kind
from tests.support.images import PNG

SAVED_AS = {
    "with a BOM and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "as UTF-16": lambda text: text.encode("utf-16"),
    "in the Windows code page": lambda text: text.encode("cp1252"),
}


def source_of(files):
    return MemorySource("s", {path: one.encode() if isinstance(one, str) else one for path, one in files.items()})


def preview(path, content):
    context = Context({"source": source_of({path: content}), "path": path})
    return Template("{% load previews %}{% preview source path %}").render(context)


def cells(content, path="a.csv"):
    rows = re.findall("<tr>(.*?)</tr>", preview(path, content), re.DOTALL)
    return [re.findall("<t[hd][^>]*>(.*?)</t[hd]>", row, re.DOTALL) for row in rows]


def framed(html, files=None):
    return frame_for(source_of({**(files or {}), "site/index.html": html}), "site/index.html").text


def test_documents_are_told_from_code_in_any_letter_case():
    assert all(map(is_document, ["a.md", "b/A.CSV", "a.Html", "a.pdf", "a.JPG", "a.mp3", "a.txt", "a.docx"]))
    assert not any(map(is_document, ["a.py", "Makefile", "md", "a.md.bak"]))


def test_markdown_is_rendered_with_the_images_beside_it():
    shown = preview("docs/flyer.md", FLYER)

    assert "<strong>seeds</strong>" in shown
    assert '<img src="/previews/s/file?path=docs/site/dot.png" alt="A sprout"' in shown


def test_front_matter_is_not_taken_for_a_heading():
    assert "<pre>title: &lt;Flyer&gt;</pre>" in preview("a.md", b"---\ntitle: <Flyer>\n---\nText")


def test_markdown_runs_nothing_fetches_nothing_and_links_to_none_of_our_pages():
    shown = preview(
        "a.md",
        "<b>raw</b> ![far](https://example.test/a.png) ![up](../a.png) [one](javascript:go()) [two](/unlock) "
        "[three][web]\n\n[web]: https://example.test",
    )

    assert re.findall('(?:src|href)="(.*?)"', shown) == ["https://example.test"]
    assert "&lt;b&gt;raw" in shown
    assert "Image not shown: far (https://example.test/a.png)" in shown


@pytest.mark.parametrize("saved", SAVED_AS.values(), ids=SAVED_AS)
def test_a_file_reads_the_same_however_it_was_saved(saved):
    assert preview("a.md", saved(FLYER)).partition("</div>")[0] == preview("a.md", FLYER).partition("</div>")[0]
    assert cells(saved(BUDGET)) == [["Item", "Cost"], ["Envelopes", "007"], ["Café hire", "1.50"]]
    assert "<h1>Café</h1>" in framed(saved('<meta charset="utf-8">\n<h1>Café</h1>'))


@given(
    st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff"), min_size=1),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
)
@example("€×", "utf-8")  # noqa: RUF001
@example("a" * 30 + "🌱", "utf-16")
def test_unicode_is_never_garbled_whole_or_cut(text, encoding):
    source = source_of({"a.txt": text.encode(encoding)})

    assert excerpt_of(source.open("a.txt"), 2**20).text == text
    assert text.startswith(excerpt_of(source.open("a.txt"), 64).text)


@pytest.mark.parametrize(
    "text",
    [
        "Item;Cost\nTea;1,50\n",
        "Item\tCost\nTea\t1,50",
        "sep=;\nItem;Cost\nTea;1,50\n",
        'Item,Cost\n\n,\nTea,"1,50"\n',
        "Budget, first try\n\nItem;Cost\nTea;1,50\n",
    ],
)
def test_a_table_is_found_as_spreadsheets_save_it(text):
    assert cells(text) == [["Item", "Cost"], ["Tea", "1,50"]]


def test_cells_stay_text_and_a_ragged_row_loses_none():
    assert cells('a,b\n<i>,"x\ny",=1+1\n') == [["a", "b", ""], ["&lt;i&gt;", "x\ny", "=1+1"]]


def test_a_large_table_says_what_it_leaves_out():
    text = (",".join("x" * 50) + "\n") * 2000

    assert (len(cells(text)), len(cells(text)[0])) == (1 + tables.MOST_ROWS, tables.MOST_COLUMNS)
    assert "only the first 100 rows and 40 columns" in preview("a.csv", text)


def test_other_text_is_code_and_is_cut_between_characters():
    assert '<span class="syntax-keyword">def</span>' in preview("a.py", "def f(): ...")
    shown = preview("a.log", "a" + "語" * showing.TEXT_BYTES)
    assert re.search("a語+</pre>", shown)
    assert shown.count("語") <= showing.TEXT_BYTES / 3
    assert "This is only the start" in shown


def test_what_cannot_be_shown_says_why(monkeypatch):
    monkeypatch.setitem(showing.LARGEST, Kind.IMAGE, 10)

    assert "too large to show" in preview("a.png", PNG)
    assert "is not plain text" in preview("a.doc", PNG)
    assert "is empty" in preview("a.md", "")


def test_html_carries_its_own_styles_and_images():
    page = framed(PAGE, one_of_each_kind())

    assert "rgb(0, 100, 0)" in page
    assert page.count(f"data:image/png;base64,{b64encode(PNG).decode()}") == 2
    assert "leaves out" not in page


def test_html_keeps_no_script_and_no_address_and_says_so():
    page = framed(
        """<base href="https://example.test/"><meta http-equiv="refresh" content="0; url=https://example.test">
        <link rel="preconnect" href="https://example.test"><script src="https://example.test/a.js">go()</script>
        <style>@import "https://example.test/a.css"; p { background: url(//example.test/a.png) }</style>
        <p onclick="go()">Kept</p><iframe src="https://example.test"></iframe><form action="https://example.test">
        <img src="https://example.test/b.png" srcset="https://example.test/c.png 2x"><img src="../../outside.png">"""
    )

    assert "<p>Kept</p>" in page
    assert "example.test" not in page
    assert "go()" not in page
    assert "does not run the page's scripts. It leaves out 4 files" in page


def test_what_html_takes_in_is_bounded(monkeypatch):
    monkeypatch.setattr(assets, "MOST_BYTES", 2 * len(PNG) + 100)

    assert framed('<img src="a.png">' * 9, {"site/a.png": PNG}).count("data:image/png") == 3
    assert len(framed('<link rel=stylesheet href="a.css">', {"site/a.css": '@import "a.css";'})) < 1000
