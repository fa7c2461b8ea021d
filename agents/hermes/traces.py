"""Finds, in Hermes's record, the skills that a conversation used and what it wrote into memory."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from agents.driver import Trace
from agents.hermes import state_db

MOST_MESSAGES = 5000

# Hermes begins a message in this way when the operator calls a skill as a slash command.
_INVOKED = '[IMPORTANT: The user has invoked the "'
_MESSAGES = """
    SELECT session_id, tool_calls, substr(content, 1, 300) AS opening FROM messages
    WHERE instr(tool_calls, '"skill_view"') OR instr(tool_calls, '"memory"')
        OR (role = 'user' AND substr(content, 1, length(:invoked)) = :invoked)
    ORDER BY id DESC LIMIT :most
"""


def traces() -> Iterator[Trace]:
    if state_db.lacks("messages", "tool_calls"):
        return
    for row in state_db.query(_MESSAGES, invoked=_INVOKED, most=MOST_MESSAGES):
        if found := re.match(rf'{re.escape(_INVOKED)}([^"]+)" skill', str(row["opening"])):
            yield Trace(row["session_id"], skill=found[1])
        for call in _as(list, row["tool_calls"]):
            function = _as(dict, _as(dict, call).get("function"))
            yield from _in_call(row["session_id"], function.get("name"), _as(dict, function.get("arguments")))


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
