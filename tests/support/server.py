"""The real `mission-control` program, run with a scratch home and an environment built from nothing."""

import json
import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path
from uuid import UUID

import httpx

PROGRAM = Path(sys.executable).with_name("mission-control")
SAMPLES = Path(__file__).parents[1] / "samples"
TOKEN_HEADER = "X-Claude-OS-Token"


def wait_until(condition, timeout=20):
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.02)
    return result


class Server:
    def __init__(self, folder, *, admin=True, env=None, program=PROGRAM):
        self.folder = Path(folder)
        self.home = self.folder / "home"
        self.state = self.folder / "state"
        self.file = self.home / ".hermes" / "missions.json"
        self.log = self.folder / "server.log"
        self.program = program
        self.file.parent.mkdir(parents=True, exist_ok=True)
        self.env = {
            "HOME": str(self.home),
            "PATH": "/usr/bin:/bin",
            "TZ": "UTC",
            "MISSION_CONTROL_HOME": str(self.state),
            "HERMES_DASHBOARD_ADMIN": "1" if admin else "",
            # Naming the agents stops the search, so no test can reach one that is installed here.
            "MISSION_CONTROL_HERMES_BIN": str(self.folder / "no-hermes"),
            "MISSION_CONTROL_CLAUDE_BIN": str(self.folder / "no-claude"),
            # Under `make coverage`, this has the server measured too.
            **{name: value for name, value in os.environ.items() if name == "COVERAGE_PROCESS_CONFIG"},
            **(env or {}),
        }
        self.port = 0
        self.process = None

    def use_hermes_home(self, folder):
        folder.mkdir()
        self.file, self.env["HERMES_HOME"] = folder / "missions.json", str(folder)

    def launch(self, *command, **popen):
        argv = [self.program, *(command or ("serve", "--no-browser")), "--port", str(self.port)]
        with self.log.open("w") as log:
            self.process = subprocess.Popen(argv, env=self.env, cwd=self.folder, stdout=log, stderr=log, **popen)

    def start(self, *command, **popen):
        """Start, or start again on the same port."""
        self.launch(*command, **popen)

        def link():
            assert self.process.poll() is None, self.log.read_text()
            return re.search(r"http://127\.0\.0\.1:(\d+)/unlock\?token=(\w+)\n", self.log.read_text())

        found = wait_until(link, timeout=60)
        self.unlock_url, self.port, self.token = found[0].strip(), int(found[1]), found[2]
        self.url = f"http://127.0.0.1:{self.port}"
        self.operator, self.visitor = self.client(self.token), self.client()
        self.agent = self.client((self.state / "agent-token").read_text())
        return self

    def stop(self, how=signal.SIGTERM):
        if self.process and self.process.poll() is None:
            self.process.send_signal(how)
            self.process.wait(timeout=30)

    def client(self, token=None):
        headers = {TOKEN_HEADER: token} if token else {}
        return httpx.Client(base_url=self.url, headers=headers, trust_env=False, timeout=60, verify=False)

    def unlocked_client(self):
        """A client with the unlock cookie and no token, and the browser key that came with it."""
        client = self.client()
        return client, client.get(self.unlock_url).headers["location"].partition("#key=")[2]

    def run(self, *arguments):
        return subprocess.run(
            [self.program, *arguments], env=self.env, cwd=self.folder, capture_output=True, text=True, timeout=60
        )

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

    @contextmanager
    def logging_no_fault(self):
        logged = len(self.log.read_text())
        yield
        assert "Traceback" not in (news := self.log.read_text()[logged:]), news
