"""Finds, in Hermes's record, the skills that a conversation used and what it wrote into memory."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from agents.driver import Trace
from agents.hermes import state_db

# A call and its result are a message each.
MOST_MESSAGES = 10_000
TRACED_COLUMNS = ("tool_calls", "tool_call_id", "tool_name")

# Hermes begins a message in this way when the operator calls a skill as a slash command.
_INVOKED = '[IMPORTANT: The user has invoked the "'
_MESSAGES = """
    SELECT session_id, role, tool_calls, tool_call_id, substr(content, 1, 300) AS opening FROM messages
    WHERE instr(tool_calls, '"skill_view"') OR instr(tool_calls, '"memory"') OR tool_name IN ('skill_view', 'memory')
        OR (role = 'user' AND substr(content, 1, length(:invoked)) = :invoked)
    ORDER BY id DESC LIMIT :most
"""


def traces() -> Iterator[Trace]:
    if state_db.lacks("messages", *TRACED_COLUMNS):
        return
    # The newest come first, so a result is read before its call. A provider may use a call's id again.
    results: dict[tuple[str, str], str] = {}
    for row in state_db.query(_MESSAGES, invoked=_INVOKED, most=MOST_MESSAGES):
        if row["role"] == "tool":
            results[row["session_id"], row["tool_call_id"]] = str(row["opening"])
        elif found := re.match(rf'{re.escape(_INVOKED)}([^"]+)" skill', str(row["opening"])):
            yield Trace(row["session_id"], skill=found[1])
        for call in _as(list, row["tool_calls"]):
            if _took_effect(results.pop((row["session_id"], str(_as(dict, call).get("id"))), "")):
                function = _as(dict, _as(dict, call).get("function"))
                yield from _in_call(row["session_id"], function.get("name"), _as(dict, function.get("arguments")))


def _took_effect(result: str) -> bool:
    """Hermes also calls it a success if a memory was there already, or only waits for approval."""
    return '"success": true' in result and not re.search('"staged": true|"message": "Entry already exists', result)


def _in_call(session_id: str, tool: object, arguments: dict[str, Any]) -> Iterator[Trace]:
    if tool == "skill_view" and isinstance(name := arguments.get("name"), str):
        # A skill may be named with its category or its plugin.
        yield Trace(session_id, skill=re.split("[/:]", name)[-1])
    elif tool == "memory":
        for operation in (arguments, *_as(list, arguments.get("operations"))):
            match operation:
                case {"action": "add" | "replace", "content": str(text)}:
                    yield Trace(session_id, memory=text.strip())


def _as(kind: type, value: object) -> Any:
    """A model wrote these, so each may be JSON in a text, or anything else. That gives an empty one."""
    with suppress(ValueError, RecursionError):
        value = json.loads(value) if isinstance(value, str) else value
    return value if isinstance(value, kind) else kind()
