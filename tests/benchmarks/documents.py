"""Comparing Office files in the real server, beside what their library needs to load both versions."""

import hashlib
import random
import statistics
from dataclasses import replace
from io import BytesIO

import mammoth
import openpyxl

from tests.benchmarks.copies import timed
from tests.benchmarks.rows import Row
from tests.support.office import reviewed_with, word, workbook
from tests.support.rig import Programs, running_rig

ROUNDS = 3
PARAGRAPHS_TO_A_PAGE = 8


def document(pages, rng):
    """Two versions, of 500 words to a page, in which one paragraph in fifty differs."""
    words = [f"{rng.getrandbits(24):x}" for _ in range(5000)]
    old = [" ".join(rng.choices(words, k=62)) for _ in range(pages * PARAGRAPHS_TO_A_PAGE)]
    return word(*old), word(*(f"Now {text}" if at % 50 == 0 else text for at, text in enumerate(old)))


def sheet(cells, rng):
    """Two versions, of ten columns, in which one row is inserted and one row in fifty differs."""

    def with_totals(rows):
        return workbook(Data=[[*row, f"=SUM(B{at}:I{at})"] for at, row in enumerate(rows, start=1)])

    old = [[f"Item {at}", *(rng.randrange(10_000) for _ in range(8))] for at in range(cells // 10)]
    new = [[*row[:-1], -1] if at % 50 == 0 else row for at, row in enumerate(old)]
    return with_totals(old), with_totals([*new[:5], ["New", *range(8)], *new[5:]])


KINDS = (
    ("A Word file of 100 pages", "a.docx", document, 100, "mammoth", mammoth.convert_to_html),
    ("A workbook of 50,000 cells", "a.xlsx", sheet, 50_000, "openpyxl", openpyxl.load_workbook),
)


def measure(folder):
    with running_rig(folder / "rig", Programs.STAND_INS) as rig:
        for title, name, make, size, library, load in KINDS:
            rounds = [
                look(rig, folder / f"{name}{n}", name, make(size, random.Random(n)), load) for n in range(ROUNDS)
            ]
            first, again, bare, page = (statistics.median(column) for column in zip(*rounds, strict=True))
            large, _, _, large_page = look(
                rig, folder / f"{name}-large", name, make(10 * size, random.Random(9)), lambda file: None
            )
            baseline = f"{library} {bare * 1000:,.0f} ms"
            yield Row(
                f"{title} is compared",
                f"{first * 1000:,.0f} ms ({first / bare:.1f}x)",
                baseline,
                "at most 3x",
                first <= 3 * bare,
            )
            yield Row("A second look at it", f"{again * 1000:,.0f} ms")
            yield Row(
                "Ten times its size", f"{large:.1f} s ({large / first:.1f}x)", "", "at most 12x", large <= 12 * first
            )
            most = max(page, large_page)
            yield Row(
                "The page of either, with the changes", f"{most / 1000:.0f} KB", "", "under 200 KB", most < 200_000
            )


def look(rig, folder, name, versions, load):
    """The server is started again first, so that it has read neither version."""
    (folder / "work").mkdir(parents=True)
    run = reviewed_with(replace(rig, workspace=folder / "work"), before={name: versions[0]}, after={name: versions[1]})
    address = f"/agents/hermes/runs/{run.id}/files/{hashlib.sha256(name.encode()).hexdigest()[:12]}"
    rig.server.stop()
    rig.server.start()
    rig.server.operator.get("/agents/hermes")
    rig.health()
    answers = []
    first, again = (timed(lambda: answers.append(rig.server.operator.get(address, timeout=120))) for _ in range(2))
    assert "<ins>" in answers[0].text, answers[0].text
    page = run.page()
    size = len(page.encode()) + (0 if "<ins>" in page else len(answers[0].content))
    run.must("reject")
    return first, again, timed(lambda: [load(BytesIO(one)) for one in versions]), size
