"""What is laid beside the result for the examiner: the changes, and the text of Office files and PDFs."""

import asyncio
import re
from contextlib import suppress
from pathlib import Path

from core.errors import NotFound
from previews.reading.model import Unreadable
from previews.reading.readings import needs_a_process
from previews.reading.text import text_of
from previews.sources import Source
from runs.copies.restoring import remove
from runs.limits import RUN_LIMITS
from runs.review.result import result_of, version_of
from runs.verifying.examiner.workbench import Workbench

AIDS = ".examiner"
NOW = "text"
BEFORE = "before"
_PATH_OF_AN_AID = re.compile(rf"{re.escape(AIDS)}/({NOW}|{BEFORE})/(.+)\.txt", re.DOTALL)


async def lay_out_aids(bench: Workbench) -> list[str]:
    """Gives the paths of the texts. The files that the run changed come first, in case time or room runs out."""
    run = bench.made_from.run
    folder = bench.path / AIDS
    await asyncio.to_thread(remove, folder)
    await asyncio.to_thread(_write, folder / "changes.diff", run.changes.get("diff", ""))
    result = await bench.read(bench.ids.result)
    base = await bench.read(bench.ids.base)
    changed = base.paths_unlike(result)
    wanted = [
        *((NOW, path) for path in changed if path in result.files),
        *((BEFORE, path) for path in changed if path in base.files),
        *((NOW, path) for path in sorted(result.files.keys() - changed)),
    ]
    documents = [(version, path) for version, path in wanted if needs_a_process(path) and not path.startswith("../")]
    sources = {NOW: await asyncio.to_thread(result_of, run), BEFORE: version_of(run, "before")}
    laid_out: list[str] = []
    with suppress(TimeoutError):
        async with asyncio.timeout(RUN_LIMITS.seconds_for_texts):
            for version, path in documents[: RUN_LIMITS.documents_as_text]:
                aid = f"{AIDS}/{version}/{path}.txt"
                with suppress(OSError):
                    await asyncio.to_thread(_write, bench.path / aid, await _text_or_why_not(sources[version], path))
                    laid_out.append(aid)
    return laid_out


def file_meant_by(path: str) -> tuple[str, bool]:
    """The file that an aid is the text of, and whether that is its version from before. Another path means itself."""
    found = _PATH_OF_AN_AID.fullmatch(path)
    return (found[2], found[1] == BEFORE) if found else (path, False)


async def _text_or_why_not(source: Source | None, path: str) -> str:
    assert source
    try:
        return await text_of(source, path)
    except (Unreadable, NotFound) as cause:
        return f"[This file could not be read. {cause}]"


def _write(file: Path, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding="utf-8", errors="replace")
