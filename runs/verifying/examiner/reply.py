"""Reads the JSON object with which the examiner's reply ends."""

import re
from dataclasses import dataclass
from typing import Any

import msgspec

from agents.failures import TurnFailure
from core.errors import InvalidPayload
from core.redaction import hide_our_tokens, plain
from missions.plans.extraction import last_object_with
from runs.limits import RUN_LIMITS
from runs.models.examination import Criterion, Fault, Quote

LONGEST_SENTENCE = 400


@dataclass
class _Quote:
    text: str
    path: str | None = None


@dataclass
class _Finding:
    title: str
    id: str | int | None = None
    command: str | None = None
    quotes: list[_Quote] | None = None


@dataclass
class _Criterion:
    text: str
    result: str


@dataclass
class _Reply:
    findings: list[_Finding]
    criteria: list[_Criterion] | None = None


@dataclass(frozen=True)
class Claims:
    """None of it is proved yet."""

    criteria: list[Criterion]
    faults: list[Fault]


def claims_in(reply: str) -> Claims:
    """It raises `TurnFailure`. What is past a limit is left out."""
    try:
        said = msgspec.convert(last_object_with("findings", reply), _Reply)
        criteria = [_criterion(one) for one in (said.criteria or [])[: RUN_LIMITS.criteria]]
    except (InvalidPayload, msgspec.ValidationError) as problem:
        raise TurnFailure(f"Its reply could not be used. {problem}") from None
    return Claims(criteria, [_fault(one) for one in said.findings[: RUN_LIMITS.findings]])


def _criterion(said: _Criterion) -> Criterion:
    fields: dict[str, Any] = {
        "text": _sentence(said.text),
        "result": re.sub(r"[\s-]", "_", said.result.strip().lower()),
    }
    return msgspec.convert(fields, Criterion)


def _fault(said: _Finding) -> Fault:
    command = hide_our_tokens(plain(said.command or "")).strip()
    quotes = [
        Quote(hide_our_tokens(plain(quote.text))[: RUN_LIMITS.quote].strip(), plain(quote.path or "").strip())
        for quote in (said.quotes or [])[: RUN_LIMITS.quotes]
    ]
    return Fault(
        title=_sentence(said.title) or "A fault with no title",
        id=str(said.id or ""),
        command=command if len(command) <= RUN_LIMITS.command else "",
        quotes=quotes,
    )


def _sentence(text: str) -> str:
    return " ".join(hide_our_tokens(plain(text)).split())[:LONGEST_SENTENCE]
