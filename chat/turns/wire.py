"""A driver's events as the API's `info` and `chunk`. Diagnostics are redacted; the reply stays exact."""

from typing import Any

from agents.events import Approval, Event, Notice, Question, Reasoning, Reset, Text, Tool, Unread, Usage
from agents.failures import StoppedUnheard, TurnFailure
from chat.first_words import first_words
from core.redaction import hide_our_tokens, mask_keys_in_code, redact, show_controls

NOTICE_LIMIT = 1000
OUTPUT_LIMIT = 4000
# A command or a diff is meant to be read whole, so this is only a guard against the absurd.
INPUT_LIMIT = 200_000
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
            case Unread(message):
                return info("notice", message, reason=StoppedUnheard.reason)
            case Tool():
                return tool_info(event)
            case Approval() | Question():
                return "info", request_info(event)
        return None

    def _without_tokens(self, event: Text | Reasoning) -> str:
        """A token may be split over chunks, so each is read together with the end of those before."""
        tail = self._tails[type(event)]
        joined = tail + event.text.encode(errors="replace").decode()
        self._tails[type(event)] = joined[-_OVERLAP:]
        return hide_our_tokens(joined)[len(tail) :]


def request_info(request: Approval | Question) -> Data:
    """Neither masked nor cut: the operator must see all that they allow."""
    if isinstance(request, Approval):
        exact = {name: _exact(getattr(request, name)) for name in ("diff", "path", "covers", "why")}
        start = first_words(request.detail) if request.language == "bash" else ""
        shown = {
            "tool": _exact(request.tool),
            **_present(language=request.language, firstWords=_exact(start), **exact),
        }
        return {"kind": "approval", "message": _exact(request.detail), "requestId": request.id, **shown}
    choices, descriptions = (list(map(_exact, texts)) for texts in (request.choices, request.descriptions))
    shown = {"choices": choices, **_present(descriptions=descriptions, multiple=request.multiple)}
    return {"kind": "question", "message": _exact(request.text), "requestId": request.id, **shown}


def info(kind: str, message: str, **fields: Any) -> tuple[str, Data]:
    return "info", {"kind": kind, "message": message, **fields}


def ending(failure: TurnFailure | None, *, session_id: str, usage: Usage) -> tuple[str, Data]:
    data: Data = {"sessionId": session_id, "usage": vars(usage)}
    if failure is None:
        return "done", data
    reason = {"reason": failure.reason} if failure.reason else {}
    return "error", {"code": failure.code, "message": _shortened(str(failure), NOTICE_LIMIT), **reason, **data}


def tool_info(call: Tool) -> tuple[str, Data]:
    state = "running" if call.output is None else "failed" if call.failed else "done"
    output = _shortened(call.output or "", OUTPUT_LIMIT)
    if len(call.output or "") > OUTPUT_LIMIT:
        output += f"\n[Only the first {OUTPUT_LIMIT:,} characters were kept]"
    detail, diff = _code(call.detail), _code(call.diff)
    shown = _present(language=call.language, diff=diff, parentId=call.parent_id, denied=call.denied)
    return info("tool", detail, toolId=call.id, tool=call.name, state=state, output=output, **shown)


def _code(text: str) -> str:
    rest = f"\n[{len(text) - INPUT_LIMIT:,} more characters were not kept]" if len(text) > INPUT_LIMIT else ""
    return mask_keys_in_code(_exact(text[:INPUT_LIMIT])) + rest


def _present(**fields: Any) -> Data:
    return {name: value for name, value in fields.items() if value}


def _shortened(text: str, limit: int) -> str:
    # Cut loosely first, so that megabytes of output are not searched for keys.
    return redact(text[: 2 * limit], limit)


def _exact(text: str) -> str:
    return hide_our_tokens(show_controls(text))
