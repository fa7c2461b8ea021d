"""A driver's events as the API's `info` and `chunk`. Diagnostics are redacted; the reply stays exact."""

from typing import Any

from agents.events import Approval, Event, Notice, Question, Reasoning, Reset, Text, Tool, Usage
from agents.failures import TurnFailure
from agents.redaction import hide_our_tokens, redact, show_controls

NOTICE_LIMIT = 1000
TOOL_LIMIT = 4000
# Longer than any token of ours.
_OVERLAP = 64

Data = dict[str, Any]


class Wire:
    def __init__(self) -> None:
        self._tails = {Text: "", Reasoning: ""}

    def encode(self, event: Event) -> tuple[str, Data] | None:
        match event:
            case Text():
                return "chunk", {"text": self._without_tokens(event)}
            case Reasoning():
                return info("reasoning", self._without_tokens(event))
            case Reset(discard):
                return info("reset", "The agent is trying again.", discard=discard)
            case Notice(message):
                return info("notice", _shortened(message, NOTICE_LIMIT))
            case Tool():
                state = "running" if event.output is None else "failed" if event.failed else "done"
                detail, output = (_shortened(text or "", TOOL_LIMIT) for text in (event.detail, event.output))
                return info("tool", detail, toolId=event.id, tool=event.name, state=state, output=output)
            case Approval():
                # Neither masked nor cut: the operator must see all that they allow.
                return info("approval", _exact(event.detail), requestId=event.id, tool=_exact(event.tool))
            case Question():
                choices = list(map(_exact, event.choices))
                return info("question", _exact(event.text), requestId=event.id, choices=choices)
        return None

    def _without_tokens(self, event: Text | Reasoning) -> str:
        """A token may be split over chunks, so each is read together with the end of those before."""
        tail = self._tails[type(event)]
        joined = tail + event.text.encode(errors="replace").decode()
        self._tails[type(event)] = joined[-_OVERLAP:]
        return hide_our_tokens(joined)[len(tail) :]


def info(kind: str, message: str, **fields: Any) -> tuple[str, Data]:
    return "info", {"kind": kind, "message": message, **fields}


def ending(failure: TurnFailure | None, *, session_id: str, usage: Usage) -> tuple[str, Data]:
    data: Data = {"sessionId": session_id, "usage": vars(usage)}
    if failure is None:
        return "done", data
    reason = {"reason": failure.reason} if failure.reason else {}
    return "error", {"code": failure.code, "message": _shortened(str(failure), NOTICE_LIMIT), **reason, **data}


def _shortened(text: str, limit: int) -> str:
    # Cut loosely first, so that megabytes of output are not searched for keys.
    return redact(text[: 2 * limit], limit)


def _exact(text: str) -> str:
    return hide_our_tokens(show_controls(text))
