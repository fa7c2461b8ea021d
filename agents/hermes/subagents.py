"""Follows the subagents of one turn.

`delegate_task` returns at once. Its subagents work in the background, and their result later begins a reply of
its own, which we count as part of the same turn.
"""

import asyncio
import json
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from agents.events import Tool
from agents.hermes import state_db, tools
from core.processes.child import Message

# How long a result that is ready may take to begin its reply, and how long to listen for one that may not exist.
DELIVERY_SECONDS = 15
AFTERTHOUGHT_SECONDS = 1.5


@dataclass
class _Delegation:
    call: Tool
    goals: list[str]
    reports: list[str] = field(default_factory=list)
    failed: bool = False


@dataclass
class _Subagent:
    delegation: _Delegation
    is_nested: bool
    last_row: int = 0
    last_words: str = ""
    calls: dict[str, Tool] = field(default_factory=dict)


class Subagents:
    def __init__(self) -> None:
        # How many subagents were still at work when Hermes's last reply ended.
        self.still_working = 0
        self._delegations: dict[str, _Delegation] = {}
        self._subagents: dict[str, _Subagent] = {}
        self._undelivered = 0

    @property
    def were_used(self) -> bool:
        return bool(self._delegations)

    @property
    def patience(self) -> float | None:
        """How long to wait for an idle Hermes to speak again. `None` means without limit, as a result is due."""
        if self.still_working:
            return None
        return DELIVERY_SECONDS if self._undelivered > 0 else AFTERTHOUGHT_SECONDS

    def note_call(self, call: Tool, arguments: dict[str, Any]) -> None:
        tasks = _parsed(given) if isinstance(given := arguments.get("tasks"), str) else given
        goals = [task.get("goal") for task in tasks if isinstance(task, dict)] if isinstance(tasks, list) else []
        self._delegations[call.id] = _Delegation(call, [str(goal) for goal in goals or [arguments.get("goal")]])

    def goes_on(self, call_id: str, result: object) -> bool:
        """Whether this result only says that the call's subagents were started."""
        if call_id not in self._delegations:
            return False
        if is_dispatched := isinstance(result, dict) and result.get("status") == "dispatched":
            self._undelivered += 1
        return is_dispatched

    def note_own_reply(self) -> None:
        self._undelivered -= 1

    async def read(self, kind: str, payload: Message) -> list[Tool]:
        if not self._delegations:
            return []
        session_id = payload.get("child_session_id", "")
        subagent = self._subagents.get(session_id) or self._subagents.setdefault(session_id, self._place(payload))
        # The gateway's own account of a subagent's calls is a lossy preview, so they are read from its record.
        statement = "SELECT * FROM messages WHERE session_id = :id AND id > :after ORDER BY id"
        rows = await asyncio.to_thread(state_db.query, statement, id=session_id, after=subagent.last_row)
        calls = [call for row in rows for call in _calls_in(row, subagent)]
        if kind == "subagent.complete" and not subagent.is_nested:
            calls += _reported(subagent, payload)
        return calls

    def _place(self, payload: Message) -> _Subagent:
        newest_first = list(reversed(self._delegations.values()))
        matching = (one for one in newest_first if payload.get("goal") in one.goals)
        return _Subagent(next(matching, newest_first[0]), is_nested=bool(payload.get("depth")))


def _calls_in(row: state_db.Row, subagent: _Subagent) -> list[Tool]:
    subagent.last_row = row["id"]
    if call := subagent.calls.pop(row.get("tool_call_id") or "", None):
        return [tools.ended(call, _parsed(row["content"]))]
    if row["role"] == "assistant":
        subagent.last_words = row["content"] or ""
    begun = []
    for asked in _parsed(row.get("tool_calls")) or ():
        with suppress(KeyError, TypeError, ValueError):
            name, arguments = asked["function"]["name"], dict(_parsed(asked["function"]["arguments"]))
            # Providers may give the same call id in two conversations.
            call_id = f"{row['session_id']}:{asked['id']}"
            begun.append(tools.started(call_id, name, arguments, parent_id=subagent.delegation.call.id))
            subagent.calls[asked["id"]] = begun[-1]
    return begun


def _reported(subagent: _Subagent, payload: Message) -> list[Tool]:
    """The delegating call as ended, once its last subagent has reported."""
    delegation, summary = subagent.delegation, payload.get("summary") or payload.get("text") or ""
    # The event has only the start of a long report.
    delegation.reports.append(subagent.last_words if subagent.last_words.startswith(summary[:100]) else summary)
    delegation.failed |= payload.get("status", "completed") != "completed"
    if len(delegation.reports) < max(len(delegation.goals), payload.get("task_count", 1)):
        return []
    return [replace(delegation.call, output="\n\n".join(delegation.reports), failed=delegation.failed)]


def _parsed(text: str | None) -> Any:
    with suppress(ValueError):
        # Hermes may append a hint to a tool's JSON.
        return json.JSONDecoder().raw_decode(text)[0] if text and text[0] in "[{" else text
    return text
