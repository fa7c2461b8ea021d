"""A PDF's text. It holds only lines, so paragraphs are told by where a line ends early or ends a sentence."""

from collections.abc import Iterator
from pathlib import Path

import pypdfium2
from pypdfium2.raw import FPDF_ERR_PASSWORD

from previews.reading import limits
from previews.reading.model import Block, Part, Reading, Style, Unreadable

# A line that is this long, beside its page's longest, runs on into the next.
FULL_LINE = 0.7


def read(file: Path) -> Reading:
    try:
        document = pypdfium2.PdfDocument(file)
    except pypdfium2.PdfiumError as error:
        if error.err_code == FPDF_ERR_PASSWORD:
            raise Unreadable("This file needs a password, so it cannot be shown here.") from None
        raise
    if len(document) > limits.MOST_PDF_PAGES:
        raise Unreadable(f"This PDF has more than {limits.MOST_PDF_PAGES:,} pages, which is too many to read here.")
    texts = (page.get_textpage().get_text_bounded() for page in document)
    return Reading([Part("", [Block(Style.PARAGRAPH, one) for text in texts for one in _paragraphs_in(text)])])


def _paragraphs_in(page: str) -> Iterator[str]:
    # pdfium puts this in place of a hyphen that only splits a word between two lines.
    lines = [line.strip() for line in page.replace("\x02", "").splitlines() if line.strip()]
    full = FULL_LINE * max(map(len, lines), default=0)
    paragraph: list[str] = []
    for line in lines:
        paragraph.append(line)
        if len(line) < full or line.endswith((".", "!", "?", ":")):
            yield " ".join(paragraph)
            paragraph = []
    if paragraph:
        yield " ".join(paragraph)
