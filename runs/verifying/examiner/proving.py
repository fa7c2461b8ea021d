"""A finding counts once we have repeated it: its command fails for us, or we find each of its quotations."""

import asyncio
import re
import unicodedata
from enum import Enum, auto

from core import background
from core.errors import NotFound
from core.redaction import mask_keys
from previews.reading.model import Unreadable
from previews.reading.text import text_of
from runs.models.examination import Fault, Quote
from runs.places.origins import reach_of
from runs.review.result import result_of, version_of
from runs.verifying.commands import run_command
from runs.verifying.examiner.broken_commands import fails_on_any_work
from runs.verifying.examiner.prompts import what_was_asked
from runs.verifying.examiner.reading_aids import AIDS, file_meant_by
from runs.verifying.examiner.workbench import Workbench

# How many characters of its line are shown on each side of a quotation.
SHOWN_AROUND = 80
# A model does not keep to a word processor's punctuation when it quotes.
_PLAIN_PUNCTUATION = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2014\u2212", "''\"\"---")


class Words(Enum):
    """What has become of a finding's quotations."""

    THERE = auto()
    GONE = auto()
    UNREADABLE = auto()


async def prove(fault: Fault, bench: Workbench) -> None:
    """For a new finding."""
    _point_at_the_result(fault, bench)
    has_its_quotes = await find_quotes(fault, bench) is Words.THERE
    if fault.command:
        is_proved = await command_fails(fault, bench) and not await _is_the_commands_own_fault(fault, bench)
    else:
        is_proved = has_its_quotes
    fault.state = "open" if is_proved else "unproven"


async def command_fails(fault: Fault, bench: Workbench) -> bool:
    await bench.take_clean()
    ended = await run_command(fault.command, bench)
    if not ended.passed:
        fault.output = ended.output.replace(f"{bench.path}/", "")
    return not ended.passed


async def find_quotes(fault: Fault, bench: Workbench) -> Words:
    """They are there if it has some, and all are found. One whose file cannot be read stays as it was."""
    sources = [await _source_of(quote, bench) for quote in fault.quotes]
    for quote, source in zip(fault.quotes, sources, strict=True):
        if source is not None:
            _find(quote, source)
    if None in sources:
        return Words.UNREADABLE
    return Words.THERE if fault.quotes and all(quote.is_found for quote in fault.quotes) else Words.GONE


def _point_at_the_result(fault: Fault, bench: Workbench) -> None:
    """The examiner's own copy, with its aids, will be gone when the finding is repeated."""
    top = str(reach_of(bench.run).top)
    fault.command = "" if AIDS in fault.command else fault.command.replace(str(bench.copy.reach.top), top)
    for quote in fault.quotes:
        quote.path, quote.is_from_before = file_meant_by(quote.path.removeprefix(f"{bench.path}/").removeprefix("./"))


async def _is_the_commands_own_fault(fault: Fault, bench: Workbench) -> bool:
    place = bench.made_from
    base = await place.read(place.ids.base)
    result = await place.read(place.ids.result)
    paths = (*base.files, *result.files, *place.run.verification.deliverables)
    return await asyncio.to_thread(fails_on_any_work, fault.command, fault.output, paths_of_the_work=paths)


async def _source_of(quote: Quote, bench: Workbench) -> str | None:
    """A file is read from the snapshots, which the examiner cannot reach. It is `None` if it cannot be read."""
    run = bench.made_from.run
    if not quote.path:
        return "\n".join((await background.in_thread(what_was_asked, run)).values())
    result = await asyncio.to_thread(result_of, run)
    source = version_of(run, "before") if quote.is_from_before else result
    try:
        return await text_of(source, quote.path) if source else None
    except Unreadable:
        return None
    except NotFound:
        return ""


def _find(quote: Quote, source: str) -> None:
    text = _uniform(source)
    # A PDF breaks its lines anywhere.
    words = r"\s+".join(map(re.escape, _uniform(quote.text).split()))
    # "64 people" is not in "164 people", nor "500" in "3,500".
    start = r"(?<!\d)(?<!\d[.,])" if quote.text[:1].isdigit() else ""
    end = r"(?![.,]?\d)" if quote.text[-1:].isdigit() else ""
    found = re.search(f"{start}{words}{end}", text, re.IGNORECASE) if words else None
    quote.is_found = bool(found)
    if found:
        before = mask_keys(text[: found.start()].rpartition("\n")[2][-4 * SHOWN_AROUND :])
        after = mask_keys(text[found.end() :].partition("\n")[0][: 4 * SHOWN_AROUND])
        quote.lead_in = before if len(before) <= SHOWN_AROUND else f"…{before[-SHOWN_AROUND:]}"
        quote.lead_out = after if len(after) <= SHOWN_AROUND else f"{after[:SHOWN_AROUND]}…"


def _uniform(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_PLAIN_PUNCTUATION)
