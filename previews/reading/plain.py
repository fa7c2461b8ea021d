"""Markdown, plain prose and CSV, read as the Office files are so that they can be compared in the same way."""

import re
from itertools import islice

from previews.kinds import Kind, kind_of, suffix_of
from previews.reading.limits import MOST_PLAIN_CELLS
from previews.reading.model import Block, Part, Reading, Style, Unreadable, row_of
from previews.tables import all_rows

# A blank line ends a paragraph, and so does the start of a heading, an item, a quotation or a table's row.
_BREAK = re.compile(r"\n\s*\n|\n(?=[ \t]*(?:[-*+>]\s|#|\||\d+[.)]\s))")
_HEADING = re.compile(r"(#{1,6})[ \t]+(.*)\n?")


def reading_of_text(text: str, path: str) -> Reading:
    if kind_of(path) is Kind.TABLE:
        rows = list(islice(all_rows(text, tabs=suffix_of(path) == ".tsv"), MOST_PLAIN_CELLS + 1))
        if sum(len(row) or 1 for row in rows) > MOST_PLAIN_CELLS:
            raise Unreadable(f"This table has more than {MOST_PLAIN_CELLS:,} cells. All changes shows its lines.")
        blocks = [row_of(texts, number=number) for number, texts in enumerate(rows, start=1)]
        return Reading([Part("", [block for block in blocks if block.cells], is_grid=True)])
    blocks = []
    for paragraph in _BREAK.split("\n".join(text.splitlines())):
        if kind_of(path) is Kind.MARKDOWN and (heading := _HEADING.match(paragraph)):
            blocks.append(Block(Style.HEADING, heading[2], level=len(heading[1])))
            paragraph = paragraph[heading.end() :]
        if paragraph.strip():
            blocks.append(Block(Style.PARAGRAPH, paragraph.strip("\n")))
    return Reading([Part("", blocks)])
