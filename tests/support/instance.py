"""What a test can do with Mission Control, whether that runs as a program or in the test's own process."""

import json
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path
from uuid import UUID

SAMPLES = Path(__file__).parents[1] / "samples"


class Instance:
    """A subclass provides `client()`, `unlock_url`, the paths `state` and `file`, and a client for each role."""

    def unlocked_client(self):
        """A client with the unlock cookie and no token, and the browser key that came with it."""
        client = self.client()
        return client, client.get(self.unlock_url).headers["location"].partition("#key=")[2]

    def post(self, route, body=None):
        return self.operator.post(f"/__hermes_missions/{route}", json=body)

    def missions(self, **query):
        return self.operator.get("/__hermes_missions", params=query).json()

    def use_sample(self, name):
        self.write((SAMPLES / f"{name}.json").read_bytes())

    def write(self, content):
        """Replace the file as another program would."""
        staged = self.file.with_name("outside-edit")
        staged.write_bytes(content if isinstance(content, bytes) else json.dumps(content, indent=2).encode())
        staged.replace(self.file)

    def stored(self):
        return json.loads(self.file.read_bytes())

    @contextmanager
    def _transaction(self, path=None):
        path = path or self.state / "mission-control.sqlite3"
        with closing(sqlite3.connect(path, timeout=20)) as database, database:
            yield database

    def sql(self, statement, path=None):
        with self._transaction(path) as database:
            return database.execute(statement).fetchall()

    def activity(self):
        return self.sql("SELECT action, source FROM missions_activity ORDER BY id")

    def reset(self):
        for (project_id,) in self.sql("SELECT id FROM chat_project"):
            self.operator.delete(f"/__graphs/{UUID(project_id)}")
        for path in self.file.parent.glob("missions.json*"):
            path.unlink()
        self.missions()
        shutil.rmtree(self.state / "backups", ignore_errors=True)
        with self._transaction() as database:
            for (table,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
                if table.startswith(("missions_", "runs_", "chat_", "inbox_")):
                    database.execute(f"DELETE FROM {table}")
        # Conversations that Hermes had elsewhere are listed from its own record.
        hermes_record = self.file.with_name("state.db")
        # A Hermes that is just starting has made the file, but not yet its tables.
        if hermes_record.exists() and self.sql("SELECT 1 FROM sqlite_master WHERE name = 'sessions'", hermes_record):
            self.sql("DELETE FROM sessions WHERE source != 'mission-control'", hermes_record)

    def stop_all_work(self):
        self.sql("UPDATE runs_autopilot SET state = 'off'")
        self.sql("UPDATE runs_task SET next_at = NULL")
        for run in self.operator.get("/__hermes_runs?open=1").json()["runs"]:
            self.operator.post(f"/__hermes_runs/{run['id']}/stop", json={"confirm": True})
        for (turn_id,) in self.sql("SELECT id FROM chat_turn WHERE state = 'running'"):
            self.operator.post(f"/__hermes_chat/turns/{UUID(turn_id)}/stop")
