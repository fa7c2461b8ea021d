"""Word, Excel and PowerPoint files, made with the libraries that agents use."""

from io import BytesIO

import docx
import openpyxl
import pptx
from PIL import Image

from tests.support.documents import fill
from tests.support.runs import Run

BUDGET = [
    ["Item", "Each", "Number", "Total"],
    ["Venue hire", 150, 8, "=B2*C2"],
    ["Sheet music", 12.5, 40, "=B3*C3"],
    ["All", None, None, "=SUM(D2:D3)"],
]
FLAT_BUDGET = [BUDGET[0], ["Venue hire", 150, 8, 1200], ["Sheet music", 12.5, 40, 500], ["All", None, None, 1700]]


def saved(document):
    document.save(file := BytesIO())
    return file.getvalue()


def picture(colour):
    Image.new("RGB", (60, 40), colour).save(file := BytesIO(), "PNG")
    file.seek(0)
    return file


def word(*blocks, header=""):
    """A block is a paragraph, a "# heading", a "- item", a table as a list of rows, or a picture."""
    document = docx.Document()
    for block in blocks:
        if isinstance(block, list):
            table = document.add_table(0, len(block[0]))
            for texts in block:
                for cell, text in zip(table.add_row().cells, texts, strict=True):
                    cell.text = text
        elif isinstance(block, BytesIO):
            document.add_picture(block)
        elif block.startswith(("# ", "- ")):
            document.add_paragraph(block[2:], style="Heading 1" if block[0] == "#" else "List Bullet")
        else:
            document.add_paragraph(block)
    if header:
        document.sections[0].header.paragraphs[0].text = header
    return saved(document)


def application(people="64"):
    table = [["Year", "Concerts", "People"], ["2024", "3", "51"], ["2025", "4", people]]
    return word("# Who we are", "We are a community choir.", "# Attendance", table, "Thank you.", header="Canal Choir")


def workbook(change=None, **sheets):
    """`change` gets the workbook before it is saved."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if change:
        change(book)
    return saved(book)


def deck(*slides):
    """A slide is its title and its text, and perhaps its notes."""
    presentation = pptx.Presentation()
    for title, text, *notes in slides:
        slide = presentation.slides.add_slide(presentation.slide_layouts[1])
        slide.shapes.title.text = title
        slide.placeholders[1].text = text
        if notes:
            slide.notes_slide.notes_text_frame.text = notes[0]
    return saved(presentation)


def reviewed_with(rig, *, before, after, **fields):
    """A run in review that found the files `before`, and wrote those `after`."""
    fill(rig.workspace, before)
    fill(made := rig.workspace.parent / "made", after)
    return Run.reviewed(rig, f"cp -R {made}/. .", **fields)
