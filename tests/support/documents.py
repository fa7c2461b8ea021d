"""Files for previews and the documents folder."""

import wave
from io import BytesIO

from PIL import Image

from tests.support.images import PNG

FLYER = "# Seed swap\n\nBring **seeds**, and take some.\n\n![A sprout](site/dot.png)\n\n- Saturday\n- The café\n"
BUDGET = "Item,Cost\nEnvelopes,007\nCafé hire,1.50\n"
PAGE = """<!doctype html><html lang="en"><title>Swap</title><link rel="stylesheet" href="css/site.css">
<h1>Seed swap</h1><img src="dot.png" alt="A sprout">"""


def fill(folder, files):
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content.encode() if isinstance(content, str) else content)


def pdf(pages=1):
    first, *rest = (Image.new("RGB", (60, 80), "teal") for _ in range(pages))
    first.save(file := BytesIO(), "PDF", save_all=True, append_images=rest)
    return file.getvalue()


def pdf_with(text):
    """One line on one page. A reader rebuilds the index that this leaves out."""
    font = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    drawing = f"BT /F 12 Tf 20 50 Td ({text}) Tj ET"
    objects = (
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 400 100]/Resources{font}/Contents 4 0 R>>",
        f"<</Length {len(drawing)}>>stream\n{drawing}\nendstream",
    )
    body = "".join(f"{number} 0 obj\n{one}\nendobj\n" for number, one in enumerate(objects, start=1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode()


def silence(seconds=2):
    with wave.open(file := BytesIO(), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(16_000 * seconds))
    return file.getvalue()


def one_of_each_kind():
    return {
        "flyer.md": FLYER,
        "budget.csv": BUDGET,
        "count.py": "def count(seeds):\n    return len(seeds)\n",
        "guide.pdf": pdf(2),
        "jingle.wav": silence(),
        "site/index.html": PAGE,
        "site/css/site.css": "h1 { color: rgb(0, 100, 0); background: url(../dot.png) right no-repeat; }",
        "site/dot.png": PNG,
    }
