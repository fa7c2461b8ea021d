"""The parts of Hermes's `state.db` that Mission Control reads."""

import json
import os
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from uuid import uuid4

SCHEMA = """
    PRAGMA journal_mode=WAL;
    PRAGMA synchronous=OFF;
    CREATE TABLE IF NOT EXISTS sessions (id PRIMARY KEY, source, title, model, started_at, message_count, cwd,
        input_tokens DEFAULT 0, output_tokens DEFAULT 0, estimated_cost_usd DEFAULT 0, cost_status DEFAULT 'unknown',
        parent_session_id);
    CREATE TABLE IF NOT EXISTS session_model_usage (session_id, task, estimated_cost_usd);
    CREATE TABLE IF NOT EXISTS messages (id INTEGER PRIMARY KEY, session_id, role, content, timestamp, tool_calls,
        tool_call_id, tool_name);
    CREATE TABLE IF NOT EXISTS state_meta (key PRIMARY KEY, value);
"""


def sql(statement, *values, home=None):
    with (
        closing(sqlite3.connect(Path(home or os.environ["HERMES_HOME"], "state.db"), timeout=30)) as database,
        database,
    ):
        database.executescript(SCHEMA)
        return database.execute(statement, values).fetchall()


def configured_model():
    path = Path(os.environ["HERMES_HOME"], "config.yaml")
    return json.loads(path.read_text())["model"]["default"] if path.exists() else None


def tools_for(toolsets):
    return {"": ["terminal", "clarify"], "context_engine": []}.get((toolsets or "").split(",")[0], ["read_file"])


class Stored:
    """A conversation. An id that Hermes does not know raises `LookupError`."""

    def __init__(self, session_id=None, *, cwd, source):
        self.id, self.source = session_id or f"20260101_000000_{uuid4().hex[:6]}", source
        self.cwd = sql("SELECT cwd FROM sessions WHERE id = ?", session_id)[0][0] if session_id else cwd
        self.history = [*map(list, sql("SELECT role, content FROM messages WHERE session_id = ?", self.id))]
        self._saved = len(self.history)

    def save(self):
        row = (self.id, self.source, configured_model(), time.time(), self.cwd)
        sql("INSERT OR IGNORE INTO sessions (id, source, model, started_at, cwd) VALUES (?, ?, ?, ?, ?)", *row)
        for role, text in self.history[self._saved :]:
            message = (self.id, role, text, time.time())
            sql("INSERT INTO messages (session_id, role, content, timestamp) VALUES (?, ?, ?, ?)", *message)
        self._saved = len(self.history)
        sql("UPDATE sessions SET message_count = ? WHERE id = ?", self._saved, self.id)

    def undo(self):
        sql("DELETE FROM messages WHERE id = (SELECT max(id) FROM messages WHERE session_id = ?)", self.id)
        self.history.pop()
        self._saved -= 1

    def save_goal(self, state):
        sql("INSERT OR REPLACE INTO state_meta VALUES (?, ?)", f"goal:{self.id}", json.dumps(state))
