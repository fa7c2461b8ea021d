"""The real `mission-control` program, run with a scratch home and an environment built from nothing."""

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import httpx

from tests.support.instance import Instance

PROGRAM = Path(sys.executable).with_name("mission-control")
TOKEN_HEADER = "X-Claude-OS-Token"


def wait_until(condition, timeout=20):
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.02)
    return result


class Server(Instance):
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
        # The words that go before the program.
        self.wrapper = []
        self.port = 0
        self.process = None

    def use_hermes_home(self, folder):
        folder.mkdir()
        self.file, self.env["HERMES_HOME"] = folder / "missions.json", str(folder)

    def launch(self, *command, **popen):
        argv = [*self.wrapper, self.program, *(command or ("serve", "--no-browser")), "--port", str(self.port)]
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
        self.agent_token = (self.state / "agent-token").read_text()
        self.agent = self.client(self.agent_token)
        return self

    def stop(self, how=signal.SIGTERM):
        if self.process and self.process.poll() is None:
            self.process.send_signal(how)
            self.process.wait(timeout=30)

    def client(self, token=None):
        headers = {TOKEN_HEADER: token} if token else {}
        return httpx.Client(base_url=self.url, headers=headers, trust_env=False, timeout=60, verify=False)

    def run(self, *arguments):
        argv = [*self.wrapper, self.program, *arguments]
        return subprocess.run(argv, env=self.env, cwd=self.folder, capture_output=True, text=True, timeout=60)

    @contextmanager
    def logging_no_fault(self):
        logged = len(self.log.read_text())
        yield
        assert "Traceback" not in (news := self.log.read_text()[logged:]), news
