"""What a test can do with Mission Control, whether that runs as a program or in the test's own process."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from uuid import UUID

SAMPLES = Path(__file__).parents[1] / "samples"


class Instance:
    """A subclass sets the paths `state` and `file`, and the clients `operator`, `visitor` and `agent`."""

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

    def sql(self, statement, path=None):
        path = path or self.state / "mission-control.sqlite3"
        with closing(sqlite3.connect(path, timeout=20)) as database, database:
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
        for (table,) in self.sql("SELECT name FROM sqlite_master WHERE type = 'table'"):
            if table.startswith(("missions_", "chat_")):
                self.sql(f"DELETE FROM {table}")
        # Conversations that Hermes had elsewhere are listed from its own record.
        if (hermes_record := self.file.with_name("state.db")).exists():
            self.sql("DELETE FROM sessions WHERE source != 'mission-control'", hermes_record)

    def stop_all_work(self):
        for run in self.operator.get("/__hermes_runs?open=1").json()["runs"]:
            self.operator.post(f"/__hermes_runs/{run['id']}/stop")
        for (turn_id,) in self.sql("SELECT id FROM chat_turn WHERE state = 'running'"):
            self.operator.post(f"/__hermes_chat/turns/{UUID(turn_id)}/stop")
