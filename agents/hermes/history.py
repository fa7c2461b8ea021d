"""Hermes's own record of its conversations, `state.db`. It is only ever read."""

import json
import logging
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from typing import Any

from django.conf import settings

from agents.driver import History, PastMessage, PastSession
from agents.events import Usage

# How Hermes records a conversation that began here.
SOURCE = "mission-control"

logger = logging.getLogger(__name__)

_SESSIONS = """
    SELECT *, (SELECT substr(content, 1, 200) FROM messages WHERE session_id = sessions.id AND role = 'user'
               ORDER BY id LIMIT 1) AS opening
    FROM sessions
"""
_MATCHES = """
    instr(lower(coalesce(title, '')), lower(:search)) OR EXISTS (SELECT 1 FROM messages WHERE session_id = sessions.id
        AND role IN ('user', 'assistant') AND instr(lower(content), lower(:search)))
"""


class HermesHistory(History):
    def sessions(
        self, *, search: str = "", limit: int, offset: int = 0, only_elsewhere: bool = False
    ) -> list[PastSession]:
        where = f"message_count > 0 AND ({_MATCHES if search else '1'})"
        where += " AND source != :ours" if only_elsewhere else ""
        page = "ORDER BY started_at DESC LIMIT :limit OFFSET :offset"
        rows = query(f"{_SESSIONS} WHERE {where} {page}", ours=SOURCE, search=search, limit=limit, offset=offset)
        return [_session(row) for row in rows if not row.get("archived")]

    def session(self, session_id: str) -> PastSession | None:
        return next(map(_session, query(f"{_SESSIONS} WHERE id = :id", id=session_id)), None)

    def messages(self, session_id: str) -> list[PastMessage]:
        rows = query(
            "SELECT * FROM messages WHERE session_id = :id AND role IN ('user', 'assistant') ORDER BY id",
            id=session_id,
        )
        return [
            PastMessage(row["role"], text, _moment(row["timestamp"]))
            for row in rows
            if row.get("active", 1) and (text := _text(row["content"]))
        ]


HISTORY = HermesHistory()


def usage_between(before: PastSession | None, after: PastSession | None) -> Usage:
    if after is None:
        return Usage()
    paid = (before.cost_usd or 0) if before else 0
    return Usage(
        after.model,
        after.input_tokens - (before.input_tokens if before else 0),
        after.output_tokens - (before.output_tokens if before else 0),
        None if after.cost_usd is None else round(max(0, after.cost_usd - paid), 8),
    )


def query(statement: str, **parameters: object) -> list[dict[str, Any]]:
    """Rows by column name, since Hermes's versions differ in their columns."""
    path = settings.HERMES_HOME / "state.db"
    if not path.exists():
        return []
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as database:
            database.row_factory = sqlite3.Row
            database.text_factory = lambda data: data.decode(errors="replace")
            return [dict(row) for row in database.execute(statement, parameters)]
    except sqlite3.Error as error:
        logger.warning("Hermes's state.db could not be read: %s", error)
        return []


def _session(row: dict[str, Any]) -> PastSession:
    return PastSession(
        id=row["id"],
        title=row.get("title") or _text(row["opening"])[:80] or "Untitled",
        source=row.get("source") or "",
        model=row.get("model") or "",
        workspace=row.get("cwd") or "",
        started_at=_moment(row["started_at"]),
        message_count=row.get("message_count") or 0,
        input_tokens=row.get("input_tokens") or 0,
        output_tokens=row.get("output_tokens") or 0,
        # A model with no known price is stored as costing nothing.
        cost_usd=None if row.get("cost_status") in (None, "unknown") else row.get("estimated_cost_usd"),
    )


def _moment(epoch: float | None) -> datetime:
    return datetime.fromtimestamp(epoch or 0, UTC)


def _text(content: str | None) -> str:
    """A message is text, or a JSON list of parts."""
    with suppress(ValueError, TypeError, KeyError):
        parts = json.loads((content or "").removeprefix("\x00json:"))
        if parts and isinstance(parts, list):
            return "\n".join(part["text"] if part["type"] == "text" else "[image]" for part in parts)
    return (content or "").strip()
