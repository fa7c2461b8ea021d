"""Draws the first pages of a PDF, and prints them as JSON. As a program, it keeps a bad PDF from the server."""

import json
import sys
from base64 import b64encode
from io import BytesIO

import pypdfium2

MOST_PAGES = 12
WIDTH, GREATEST_HEIGHT = 1400, 4000
MOST_BYTES = 8 * 2**20
LONGEST_TEXT = 5000


def drawn(page: pypdfium2.PdfPage) -> dict[str, str]:
    width, height = page.get_size()
    image = BytesIO()
    page.render(scale=min(WIDTH / width, GREATEST_HEIGHT / height)).to_pil().save(image, "WEBP", quality=80, method=1)
    text = page.get_textpage().get_text_bounded()[:LONGEST_TEXT]
    return {"image": b64encode(image.getvalue()).decode(), "text": text}


def main(path: str) -> None:
    document = pypdfium2.PdfDocument(path)
    # Without this, what was typed into a form's fields is not drawn.
    document.init_forms()
    pages: list[dict[str, str]] = []
    while len(pages) < min(len(document), MOST_PAGES) and sum(len(page["image"]) for page in pages) < MOST_BYTES:
        pages.append(drawn(document[len(pages)]))
    json.dump({"pages": pages, "total": len(document)}, sys.stdout)


if __name__ == "__main__":
    main(sys.argv[1])
