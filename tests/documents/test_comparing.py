"""How a changed document is shown, and what is said to be lost."""

import html
import re
from io import BytesIO

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.chart import BarChart, Reference
from openpyxl.drawing.image import Image
from openpyxl.workbook.defined_name import DefinedName

from previews.comparing.alignment import aligned
from previews.comparing.documents import compared
from previews.comparing.words import marked
from previews.reading import excel, readings
from previews.reading.plain import reading_of_text
from tests.support.documents import pdf_with
from tests.support.office import BUDGET, FLAT_BUDGET, application, deck, picture, reviewed_with, saved, word, workbook


@pytest.fixture
def changed(memory_rig):
    return lambda name, old, new: reviewed_with(memory_rig, before={name: old}, after={name: new})


@pytest.fixture
def in_sheets(tmp_path):
    def compare(*contents):
        for number, content in enumerate(contents):
            (tmp_path / f"{number}.xlsx").write_bytes(content)
        return compared(*(excel.read(tmp_path / f"{number}.xlsx") for number in (0, 1)))

    return compare


def marks(page):
    """Each struck or new piece, as "-old" or "+new"."""
    found = re.findall(r"<(del|ins)>(.*?)</", page.partition('class="review-files"')[2], re.DOTALL)
    return [{"del": "-", "ins": "+"}[tag] + html.unescape(text) for tag, text in found]


def listed(comparison):
    lines = [line for section in comparison.sections for line in section.lines]
    return [(line.spot or line.label, line.old and line.old.text, line.new and line.new.text) for line in lines]


def ledger(names):
    rows = [[name, len(name), f"=B{row}*$E$1"] for row, name in enumerate(names, start=2)]
    return [["Name", "Count", "Cost", None, 3], *rows, ["All", None, f"=SUM(C2:C{len(names) + 1})"]]


@given(*[st.lists(st.text("abc ", max_size=3), max_size=12)] * 2)
def test_alignment_keeps_every_item_in_its_order(old, new):
    pairs = list(aligned(old, new, keys=[str], features=set))

    assert [one for one, _ in pairs if one is not None] == old
    assert [other for _, other in pairs if other is not None] == new


@given(*[st.text("ab1,. <&\n", max_size=30)] * 2)
def test_marked_words_give_both_texts_back(old, new):
    def without(tag):
        return "".join(html.unescape(re.sub(rf"(?s)<{tag}>.*?</{tag}>|</?\w+>", "", marked(old, new))).split())

    assert (without("ins"), without("del")) == ("".join(old.split()), "".join(new.split()))


def test_a_figure_is_marked_whole_and_a_long_paragraph_is_cut_to_its_change():
    filler = "word " * 200

    shown = marked(f"{filler}costs £1,250.50 {filler}", f"{filler}costs £1,350.50 {filler}")

    assert "<del>1,250.50</del> <ins>1,350.50</ins>" in shown
    assert len(shown) < 400


def test_a_word_file_opens_on_the_changed_cell_with_its_heading_and_header(changed):
    run = changed("application.docx", application(), application("164"))

    page = run.page()
    assert marks(page) == ["-64", "+164"]
    assert ("Attendance" in page, "<td>People</td>" in page, "community choir" in page) == (True, True, False)
    assert run.warnings.keys() == {"no_telling_check"}


def test_a_file_that_was_only_saved_again_has_no_changes(changed):
    assert "No change was found" in changed("a.docx", word("One  two"), word("One two")).page()


@pytest.mark.parametrize("name", ["notes.md", "notes.txt"])
def test_prose_is_compared_by_word_however_its_lines_break(changed, name):
    run = changed(name, "# Plan\r\n\r\nWe meet on\r\nMonday at six.\r\n", "# Plan\n\nWe meet on Tuesday\nat six.\n")

    assert marks(run.page()) == ["-Monday", "+Tuesday"]
    assert "diff-row" in run.page(view="changes")


def test_a_pdfs_text_is_compared(changed):
    assert marks(changed("a.pdf", pdf_with("We are 64 singers."), pdf_with("We are 164 singers.")).page()) == [
        "-64",
        "+164",
    ]


def test_a_changed_picture_stands_beside_the_old_one(changed):
    run = changed("logo.png", old := picture("red").getvalue(), new := picture("blue").getvalue())

    addresses = re.findall(r'class="preview-image" src="([^"]+)"', run.page())
    assert [run.rig.server.operator.get(html.unescape(one)).content for one in addresses] == [old, new]


def test_slides_are_added_and_removed_and_the_rest_are_not_changed(changed):
    old = deck(("Why", "We sing"), ("Cost", "Little"), ("When", "In May"))
    new = deck(("Hello", "Welcome all"), ("Why", "We sing"), ("When", "In June"))

    assert marks(changed("talk.pptx", old, new).page()) == [
        *("+Hello", "+Welcome all", "-Cost", "-Little", "-May", "+June")
    ]


def test_flattened_formulas_are_shown_and_warned_of(changed):
    run = changed("budget.xlsx", workbook(Budget=BUDGET), workbook(Budget=FLAT_BUDGET))

    assert marks(run.page()) == ["-=B2*C2", "+1200", "-=B3*C3", "+500", "-=SUM(D2:D3)", "+1700"]
    assert "Budget!D2" in run.warnings["formulas_lost"]


def test_a_lost_sheet_picture_and_chart_are_warned_of(changed):
    def decorated(book):
        (chart := BarChart()).add_data(Reference(book["Budget"], 2, 2, 2, 3))
        book["Budget"].add_chart(chart)
        book["Budget"].add_image(Image(picture("red")))

    run = changed("budget.xlsx", workbook(decorated, Budget=BUDGET, Notes=[["x"]]), workbook(Budget=BUDGET))

    assert [
        word for word in ("the sheet Notes", "1 picture", "1 chart") if word not in run.warnings["content_lost"]
    ] == []


def test_a_lost_table_and_a_file_that_no_longer_opens_are_warned_of(memory_rig):
    before = {"a.docx": application(), "b.docx": application()}

    warning = reviewed_with(memory_rig, before=before, after={"a.docx": word("Hi"), "b.docx": "text"}).warnings

    assert "a.docx has lost 1 table" in warning["content_lost"]
    assert "b.docx can no longer be read" in warning["content_lost"]


def test_an_inserted_row_is_one_change(in_sheets):
    names = [f"Singer {number}" for number in range(1000)]

    comparison = in_sheets(workbook(S=ledger(names)), workbook(S=ledger([*names[:5], "New", *names[5:]])))

    assert listed(comparison) == [("Row 7 added", None, "New · 3 · =B7*$E$1")]
    assert (comparison.sections[0].remarks, comparison.flattened) == ([], [])


def test_formulas_that_did_not_follow_an_inserted_row_are_one_remark(in_sheets):
    def insert(book):
        book["S"].insert_rows(2)
        book["S"]["A2"] = "New"

    comparison = in_sheets(workbook(S=BUDGET), workbook(insert, S=BUDGET))

    assert listed(comparison) == [("Row 2 added", None, "New")]
    assert comparison.stale == ["S!D3", "S!D4", "S!D5"]


def test_a_formula_that_follows_a_row_on_a_renamed_sheet_is_no_change(in_sheets):
    rows = [["a", 1], ["b", 2]]
    old = workbook(Data=rows, Sum=[["=Data!B2"]])
    new = workbook(**{"All data": [["new", 0], *rows]}, Sum=[["='All data'!B3"]])

    comparison = in_sheets(old, new)

    assert (listed(comparison), comparison.lost) == ([("Row 1 added", None, "new · 0")], [])
    assert comparison.sections[0].news == "Was Data"


def test_an_inserted_column_is_one_change(in_sheets):
    new = [["Item", "Who", "Each", "Number", "Total"], ["Venue hire", "K", 150, 8, "=C2*D2"]]

    assert listed(in_sheets(workbook(S=BUDGET[:2]), workbook(S=new))) == [("Column B added", None, "Who · K")]


def test_flattening_is_found_beside_an_inserted_row(in_sheets):
    rows = ledger([f"Singer {number}" for number in range(100)])
    flat = [[9 if str(value).startswith("=") else value for value in row] for row in rows]

    assert len(in_sheets(workbook(S=rows), workbook(S=[*flat[:50], ["New", 1, 1], *flat[50:]])).flattened) == 101


def test_a_change_that_the_format_rounds_away_is_shown(in_sheets):
    def rounded(book):
        book["S"]["A1"].number_format = "0"

    assert listed(in_sheets(workbook(rounded, S=[[3.1]]), workbook(rounded, S=[[3.4]]))) == [("A1", "3.1", "3.4")]


def test_a_csv_is_compared_by_cell_whatever_its_delimiter():
    old = reading_of_text("name,age\r\nAda,36\r\nBen,7\r\n", "a.csv")
    new = reading_of_text('name;age\nCy;1\n"Ada";37\nBen;7\n', "a.CSV")

    assert listed(compared(old, new)) == [("Row 2 added", None, "Cy · 1"), ("B3", "36", "37")]


def test_a_second_look_reads_neither_version_again(changed, monkeypatch):
    run = changed("a.docx", word("Looked at once"), word("Looked at twice"))
    monkeypatch.delattr(readings, "_read")

    assert marks(run.page()) == ["-once", "+twice"]


def test_a_figure_that_became_text_and_a_changed_name_are_shown(in_sheets):
    def with_rate(rate):
        return lambda book: book.defined_names.add(DefinedName("Rate", attr_text=rate))

    comparison = in_sheets(workbook(with_rate("0.2"), S=[[64]]), workbook(with_rate("0.5"), S=[["64"]]))

    assert listed(comparison) == [("A1", "64", "64 (as text)"), ("", "Rate = 0.2", "Rate = 0.5")]


def test_flattening_is_found_in_a_row_that_was_rewritten(in_sheets):
    new = [*BUDGET[:3], ["Tea", 1, 5, "=B4*C4"], ["Sum", None, None, 1705]]

    assert in_sheets(workbook(S=BUDGET), workbook(S=new)).flattened == ["S!D5"]


@pytest.mark.parametrize(
    ("change", "stale"),
    [
        (lambda sheet: sheet.delete_rows(3), "S!B3"),
        (lambda sheet: sheet.insert_rows(4) or (sheet.cell(4, 1, "Tea") and sheet.cell(4, 2, 5)), "S!B5"),
        (lambda sheet: sheet.insert_cols(1) or sheet.cell(1, 1, "Who"), "S!C4"),
    ],
    ids=["its last row is deleted", "a row is added just above it", "a column is inserted"],
)
def test_a_total_that_a_script_has_broken_is_warned_of(changed, change, stale):
    rows = [["Item", "Cost"], ["Hall", 1], ["Music", 2], ["All", "=SUM(B2:B3)"]]

    run = changed("a.xlsx", workbook(S=rows), workbook(lambda book: change(book["S"]), S=rows))

    assert stale in run.warnings["formulas_stale"]


def test_sorted_rows_are_no_change_and_hide_no_edit(in_sheets):
    names = ["Dora", "Ben", "Eve", "Ada", "Cy"]
    in_order = ledger(sorted(names))
    in_order[1][1] = 30

    comparison = in_sheets(workbook(S=ledger(names)), workbook(S=in_order))

    assert (listed(comparison), comparison.stale) == ([("B2", "3", "30")], [])


def test_an_edit_in_a_moved_paragraph_or_slide_is_marked(memory_rig):
    slides = [("Why", "We sing"), ("Who", "All of us"), ("When", "In May")]
    before = {
        "a.docx": word("We ask for six chairs.", "One", "Two"),
        "b.pptx": deck(("Cost", "It is £4,800"), *slides),
    }
    after = {
        "a.docx": word("One", "Two", "We ask for sixty chairs."),
        "b.pptx": deck(*slides, ("Cost", "It is £8,400")),
    }

    page = reviewed_with(memory_rig, before=before, after=after).page()

    assert (marks(page), "Was Slide 1" in page) == (["-six", "+sixty", "-4,800", "+8,400"], True)


def test_text_that_was_hidden_or_struck_out_is_a_change(changed):
    document = docx.Document(BytesIO(old := word("Secret", "Wrong")))
    document.paragraphs[0].runs[0].font.hidden = document.paragraphs[1].runs[0].font.strike = True

    assert marks(changed("a.docx", old, saved(document)).page()) == ["+[struck out:", "+]", "+Secret"]


def test_a_hidden_row_is_a_change(in_sheets):
    def hide(book):
        book["S"].row_dimensions[2].hidden = True

    assert listed(in_sheets(workbook(S=BUDGET), workbook(hide, S=BUDGET))) == [("", None, "S has hidden rows: 1")]
