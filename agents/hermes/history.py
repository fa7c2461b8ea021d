"""The conversations in Hermes's own record."""

from collections.abc import Collection
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime
from itertools import islice

from agents.driver import History, PastMessage, PastSession, Trace
from agents.events import Usage
from agents.hermes import state_db
from agents.hermes.prompts import CONTEXT_END
from agents.hermes.spoken import spoken, text_of
from agents.hermes.state_db import Row
from agents.hermes.traces import TRACED_COLUMNS, traces

# How Hermes records a conversation that began here.
SOURCE = "mission-control"

_SESSIONS = """
    SELECT *, (SELECT content FROM messages WHERE session_id = sessions.id AND role = 'user'
               ORDER BY id LIMIT 1) AS opening
    FROM sessions
"""
_MATCHES = """
    instr(folded(CAST(title AS BLOB)), :search) OR EXISTS (SELECT 1 FROM messages WHERE session_id = sessions.id
        AND role IN ('user', 'assistant')
        AND instr(folded(CAST(substr(content, instr(content, :context_end)) AS BLOB)), :search))
"""
_LOSSES = {
    ("messages", *TRACED_COLUMNS): (
        "The memory map has no links, because the table messages in Hermes's state.db has no tool calls."
    ),
    ("sessions", "id", "source", "title", "started_at", "message_count"): (
        "Sessions is empty, and no cost is known, because the table sessions in Hermes's state.db has changed."
    ),
    ("session_model_usage", "session_id", "task", "estimated_cost_usd"): (
        "What the judge costs is not counted, because the table session_model_usage in Hermes's state.db has changed."
    ),
    ("messages", "id", "session_id", "role", "content", "timestamp"): (
        "Conversations from elsewhere, a subagent's commands and whether an image was read cannot be shown, "
        "because the table messages in Hermes's state.db has changed."
    ),
}


class HermesHistory(History):
    def sessions(
        self,
        *,
        search: str = "",
        limit: int,
        offset: int = 0,
        only_elsewhere: bool = False,
        without: Collection[str] = (),
    ) -> list[PastSession]:
        where = f"message_count > 0 AND ({_MATCHES if search else '1'})"
        where += " AND source != :ours" if only_elsewhere else ""
        statement = f"{_SESSIONS} WHERE {where} ORDER BY started_at DESC"
        with closing(state_db.rows(statement, ours=SOURCE, search=search.casefold(), context_end=CONTEXT_END)) as rows:
            listed = (row for row in rows if _is_listed(row) and row["id"] not in without)
            return [_session(row) for row in islice(listed, offset, offset + limit)]

    def session(self, session_id: str) -> PastSession | None:
        return next(map(_session, state_db.query(f"{_SESSIONS} WHERE id = :id", id=session_id)), None)

    def messages(self, session_id: str) -> list[PastMessage]:
        statement = "SELECT * FROM messages WHERE session_id = :id AND role IN ('user', 'assistant') ORDER BY id"
        rows = [row for one in lineage_of(session_id) for row in state_db.query(statement, id=one)]
        return [PastMessage(row["role"], text, _moment(row["timestamp"])) for row, text in spoken(rows)]

    def traces(self) -> list[Trace]:
        listed_as = _listed_ids()
        return [replace(one, session_id=listed_as.get(one.session_id, one.session_id)) for one in traces()]


HISTORY = HermesHistory()


def losses() -> list[str]:
    return [loss for shape, loss in _LOSSES.items() if state_db.lacks(*shape)]


def usage_between(before: PastSession | None, after: PastSession | None) -> Usage:
    if after is None:
        return Usage()
    return Usage(
        after.model,
        after.input_tokens - (before.input_tokens if before else 0),
        after.output_tokens - (before.output_tokens if before else 0),
    )


def last_reply(session_id: str) -> str:
    statement = "SELECT content FROM messages WHERE session_id = :id AND role = 'assistant' ORDER BY id DESC LIMIT 1"
    return next((text_of(row["content"]) for row in state_db.query(statement, id=session_id)), "")


def last_row() -> int:
    return next((row["id"] for row in state_db.query("SELECT id FROM messages ORDER BY id DESC LIMIT 1")), 0)


def prompts_after(row_id: int, session_id: str) -> list[str]:
    """A conversation's prompts as Hermes stored them, since `last_row` gave this id."""
    statement = "SELECT content FROM messages WHERE id > :after AND session_id = :id AND role = 'user' ORDER BY id"
    return [row["content"] or "" for row in state_db.query(statement, after=row_id, id=session_id)]


def _row(session_id: str | None) -> Row:
    return next(iter(state_db.query("SELECT * FROM sessions WHERE id = :id", id=session_id)), {})


def lineage_of(session_id: str) -> list[str]:
    """The oldest first. Some compactions end a session, and go on in a new one."""
    lineage = [session_id]
    while (parent := _row(_row(lineage[0]).get("parent_session_id"))).get("end_reason") == "compression":
        if parent["id"] in lineage:
            break
        lineage.insert(0, parent["id"])
    return lineage


def _listed_ids() -> dict[str, str]:
    """For each subagent's session, and each that a compaction ended, the id under which its conversation is listed."""
    leads_to = {}
    for row in state_db.rows("SELECT * FROM sessions"):
        if parent := row.get("parent_session_id"):
            if _is_subagent(row):
                leads_to[row["id"]] = parent
            elif _row(parent).get("end_reason") == "compression":
                leads_to[parent] = row["id"]

    def last_of(session_id: str) -> str:
        seen = set()
        while session_id in leads_to and session_id not in seen:
            seen.add(session_id)
            session_id = leads_to[session_id]
        return session_id

    return {session_id: last_of(session_id) for session_id in leads_to}


def _is_subagent(row: Row) -> bool:
    return row.get("source") in ("subagent", "tool") or "_delegate_from" in (row.get("model_config") or "")


def _is_listed(row: Row) -> bool:
    return not (
        _is_subagent(row) or row.get("archived") or row.get("hidden") or row.get("end_reason") == "compression"
    )


def _session(row: Row) -> PastSession:
    return PastSession(
        id=row["id"],
        title=row.get("title") or text_of(row["opening"])[:80] or "Untitled",
        source=row.get("source") or "",
        model=row.get("model") or "",
        workspace=row.get("cwd") or "",
        started_at=_moment(row.get("started_at")),
        message_count=row.get("message_count") or 0,
        input_tokens=row.get("input_tokens") or 0,
        output_tokens=row.get("output_tokens") or 0,
        # A model with no known price is stored as costing nothing.
        cost_usd=None if row.get("cost_status") in (None, "unknown") else row.get("estimated_cost_usd"),
    )


def _moment(epoch: float | None) -> datetime:
    return datetime.fromtimestamp(epoch or 0, UTC)
