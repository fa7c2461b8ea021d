"""What is read from Office files and PDFs, and what is said of those that cannot be read."""

import re
import subprocess
import sys
from datetime import datetime, time, timedelta
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import docx
import pptx
import pytest
from openpyxl.comments import Comment
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE

from previews.reading import limits
from previews.reading.child import TOO_MUCH
from previews.reading.number_formats import formatted
from tests.support.documents import pdf_with
from tests.support.office import BUDGET, application, deck, picture, reviewed_with, saved, word, workbook
from tests.support.rig import ROOT

SCRIPT = "<script>alert(1)</script>"


@pytest.fixture
def made(memory_rig):
    return lambda name, content: reviewed_with(memory_rig, before={}, after={name: content})


def text_of(run, path, **query):
    return run.rig.server.operator.get(f"/__hermes_runs/{run.id}/text", params={"path": path, **query})


def rezipped(content, change):
    with ZipFile(BytesIO(content)) as old, ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(name, old.read(name)))
    return file.getvalue()


def test_a_word_file_has_its_text_lists_tables_pictures_header_and_comments(made):
    document = docx.Document(BytesIO(word("# Plan", "- Sing", [["a", "b"]], picture("red"), header="Draft")))
    document.add_comment(document.add_paragraph("Ask the vicar.").runs, text="Which one?", initials="K")

    run = made("plan.DOCX", saved(document))

    assert text_of(run, "plan.DOCX").json()["text"].splitlines() == [
        *("Plan", "• Sing", "a | b", "[Picture]", "Ask the vicar.[K1]", ""),
        *("# Comments", "Comment [K1]", "Which one?", "", "# Header", "Draft"),
    ]
    page = run.page()
    assert "The layout is approximate" in page
    address = page.partition('class="preview-image" src="')[2].partition('"')[0].replace("&amp;", "&")
    assert run.rig.server.operator.get(address).content[8:12] == b"WEBP"


def test_a_workbook_has_its_formats_formulas_comments_and_hidden_sheets(made):
    def change(book):
        book["Budget"]["B3"].number_format = '"£"#,##0.00'
        book["Budget"]["A2"].comment = Comment("Ask for less", "K")
        book["Old"].sheet_state = "hidden"

    run = made("budget.xlsx", workbook(change, Budget=BUDGET, Old=[["x"]]))

    text = text_of(run, "budget.xlsx").json()["text"]
    assert "A3: Sheet music | B3: £12.50 | C3: 40 | D3: =B3*C3" in text
    assert "# Sheet Old (hidden)" in text
    assert "A2: Ask for less" in text
    assert '<td data-spot="D3"><code>=B3*C3</code></td>' in run.page(), "a formula with no result is never a blank"


def test_a_formulas_saved_result_is_shown_with_the_formula_on_request(made):
    def with_a_result(name, xml):
        return re.sub(rb"</f><v\s*(?:/>|></v>)", b"</f><v>7</v>", xml)

    page = made("sum.xlsx", rezipped(workbook(Sum=[["=3+4"]]), with_a_result)).page()

    assert '7<code class="formula">=3+4</code>' in page
    assert "Show formulas" in page


def test_the_strict_format_is_read_as_the_usual_one(made):
    def strict(name, xml):
        return re.sub(
            rb"schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006", rb"purl.oclc.org/ooxml/\1", xml
        )

    run = made("strict.xlsx", rezipped(workbook(Budget=BUDGET), strict))

    assert "D4: =SUM(D2:D3)" in text_of(run, "strict.xlsx").json()["text"]


def test_slides_have_their_text_and_notes(made):
    run = made("talk.pptx", deck(("Why", "We sing", "Smile")))

    assert text_of(run, "talk.pptx").json()["text"] == "# Slide 1\nWhy\n• We sing\nNotes: Smile"


def test_a_slides_chart_is_read_as_its_figures(made):
    presentation = pptx.Presentation(BytesIO(deck(("Seats", "Sold"))))
    figures = CategoryChartData()
    figures.categories = ["May", "June"]
    figures.add_series("Seats", (40, 64))
    presentation.slides[0].shapes.add_chart(XL_CHART_TYPE.LINE, 0, 10**7, 100, 100, figures)

    assert text_of(made("talk.pptx", saved(presentation)), "talk.pptx").json()["text"].endswith("Seats | 40 | 64")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.docx", word(SCRIPT, [[SCRIPT]], f"# {SCRIPT}", header=SCRIPT)),
        ("a.xlsx", workbook(**{"<b>x": [[SCRIPT, f'="{SCRIPT}"']]})),
        ("a.pptx", deck((SCRIPT, SCRIPT, SCRIPT))),
    ],
    ids=["word", "excel", "slides"],
)
def test_its_text_stays_text(made, name, content):
    page = made(name, content).page()

    assert "&lt;script&gt;alert(1)" in page
    assert "<script>alert" not in page
    assert "<b>x" not in page


def test_no_file_that_it_names_is_read(made, tmp_path):
    (tmp_path / "private.txt").write_text("s3cret")
    entity = f'<!DOCTYPE d [<!ENTITY x SYSTEM "file://{tmp_path}/private.txt">]>'.encode()

    def naming_it(name, xml):
        return xml.replace(b"?>", b"?>" + entity, 1).replace(b"HERE", b"&x;") if b"HERE" in xml else xml

    files = {"a.docx": word("HERE"), "a.xlsx": workbook(S=[["HERE"]]), "a.pptx": deck(("HERE", "b"))}
    run = reviewed_with(
        made("x.txt", "").rig, before={}, after={n: rezipped(c, naming_it) for n, c in files.items()}, goal=3
    )

    assert [name for name in files if "s3cret" in text_of(run, name).text] == []


def test_no_picture_that_it_links_to_is_read(made, tmp_path):
    (tmp_path / "private.png").write_bytes(picture("blue").read())
    link = f'Target="file://{tmp_path}/private.png" TargetMode="External"'.encode()

    def linking_it(name, xml):
        return xml.replace(b"r:embed=", b"r:link=").replace(b'Target="media/image1.png"', link)

    run = made("a.docx", rezipped(word("Our logo", picture("red")), linking_it))

    assert text_of(run, "a.docx").json()["text"] == "Our logo\n[Picture]"
    assert 'class="preview-image"' not in run.page()


@pytest.mark.parametrize("name", ["a.docx", "a.pdf"])
def test_its_reader_is_a_process_that_is_stopped_when_its_time_is_up(made, monkeypatch, name):
    monkeypatch.setattr(limits, "SECONDS", 0)
    # What is known of a file is kept by its content, so no other test may have this one.
    content = {"a.docx": word, "a.pdf": pdf_with}[name]("There is no time for this")

    assert "still not read after 0 seconds" in text_of(made(name, content), name).json()["error"]


@pytest.mark.skipif(sys.platform != "linux", reason="macOS has no such limit")
def test_its_reader_cannot_take_more_memory_than_its_limit(tmp_path):
    greedy = (
        "import pathlib; from previews.reading import child, limits, word\n"
        "word.read = lambda file: bytes(limits.MEMORY)[:0]\n"
        f"child.main(pathlib.Path('{tmp_path}/a.docx'))"
    )

    assert subprocess.run([sys.executable, "-c", greedy], cwd=ROOT, capture_output=True, text=True).stdout == TOO_MUCH


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"only words", "is damaged"),
        (lambda: application()[:2000], "is damaged"),
        (lambda: workbook(S=[["a workbook"]]), "is not the .docx file"),
        (lambda: bytes.fromhex("d0cf11e0a1b11ae1") + "EncryptedPackage".encode("utf-16-le"), "needs a password"),
        (lambda: bytes.fromhex("d0cf11e0a1b11ae1") + bytes(512), "old format"),
        (lambda: rezipped(word("a"), lambda name, xml: xml + b" " * (limits.LARGEST_UNPACKED // 10)), "over 200 MiB"),
        (lambda: bytes(limits.LARGEST_OFFICE_FILE + 1), "over 50 MiB"),
    ],
    ids=["no zip", "cut off", "another kind", "password", "old", "unpacks large", "large"],
)
def test_a_file_that_cannot_be_read_says_why(made, content, cause):
    run = made("bad.docx", content())

    assert cause in text_of(run, "bad.docx").json()["error"]
    assert cause in run.rig.server.operator.get(f"/agents/hermes/documents/{run.id}?path=bad.docx").text


def test_a_long_sheet_comes_a_stretch_at_a_time_and_does_not_hide_the_next(made):
    run = made("long.xlsx", workbook(Long=[[f"row {n}", n, n] for n in range(1, 1001)], Short=[["the other sheet"]]))

    html = run.page()
    assert "the other sheet" in html
    assert len(html.encode()) < 200_000
    rows = []
    while True:
        rows += re.findall(r">row (\d+)<", html)
        if not (more := re.search(r'data-load="(/previews/[^"]+/more[^"]+)"', html)):
            break
        html = run.rig.server.operator.get(more[1].replace("&amp;", "&")).text
    assert rows == [str(n) for n in range(1, 1001)]


def test_search_reads_inside_them(made):
    run = made("application.docx", application())
    run.must("accept")

    def found(words):
        return run.rig.server.operator.get("/__hermes_documents/delivered", params={"q": words}).json()["total"]

    assert (found("COMMUNITY choir"), found("orchestra")) == (1, 0)


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (1234.5, "General", "1234.5"),
        (0.1 + 0.2, "General", "0.3"),
        (123456789012345, "General", "123456789012345"),
        (2.675, "0.00", "2.68"),
        (1234567.891, "#,##0", "1,234,568"),
        (-1234.5, '"£"#,##0.00', "-£1,234.50"),
        (-1234.5, "#,##0.00;[Red](#,##0.00)", "(1,234.50)"),
        (1234.5, "#,##0.00\\ [$€-407]", "1,234.50 €"),
        (0, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)', "$-"),
        (0.125, "0.0%", "12.5%"),
        (42, "00000", "00042"),
        (1500000, '0.0,,"M"', "1.5M"),
        (12345, "0.00E+00", "1.23E+04"),
        (1.5, "# ?/?", "1.5"),
        (7, ";;;", "7"),
        (True, "General", "TRUE"),
        (datetime(2026, 3, 4), "mm-dd-yy", "2026-03-04"),  # noqa: DTZ001
        (datetime(2026, 3, 4, 15, 7), "ddd d mmmm yyyy, h:mm AM/PM", "Wed 4 March 2026, 3:07 PM"),  # noqa: DTZ001
        (datetime(2026, 3, 4), "dd.mm.yyyy;@", "04.03.2026"),  # noqa: DTZ001
        (time(9, 5), "hh:mm", "09:05"),
        (timedelta(hours=30, minutes=5), "[h]:mm", "30:05"),
    ],
)
def test_number_formats(value, code, shown):
    assert formatted(value, code) == shown
