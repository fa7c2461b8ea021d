"""Our server with both agents behind it, real or stand-in, and a scripted model behind them."""

import json
import shutil
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from uuid import uuid4

import psutil
import yaml

from tests.support import hermes_next
from tests.support.model import MODELS, Model
from tests.support.server import Server, wait_until
from tests.support.streams import TurnStream

ROOT = Path(__file__).parents[2]
STAND_INS = ROOT / "tests" / "stand_ins"
REAL = {"hermes": ROOT / ".agents/hermes/bin/hermes", "claude": ROOT / ".agents/claude/node_modules/.bin/claude"}


Programs = Enum("Programs", "STAND_INS REAL HERMES_NEXT")


def connect_agents(server, model, programs):
    """Sets up the server's scratch home and environment, so that its agents reach only `model`."""
    if programs is Programs.HERMES_NEXT:
        # Under pytest this Hermes takes any ~/.hermes/state.db for a person's own, and asks for another HERMES_HOME.
        server.use_hermes_home(server.folder / "hermes-home")
        paths = {"hermes": hermes_next.install_in(server.home), "claude": server.folder / "no-claude"}
    else:
        paths = REAL if programs is Programs.REAL else _install_stand_ins(server.folder / "bin")
    hermes_config = {
        "model": {"provider": "custom", "default": MODELS[0], "base_url": f"{model.url}/v1"},
        "model_catalog": {"enabled": False},
        "security": {"tirith_enabled": False, "allow_lazy_installs": False},
        # Hermes would otherwise take the scripted model for one that cannot see, and retry its failures for minutes.
        "agent": {"image_input_mode": "native", "auto_recovery_cycles": 0},
        # Its background reviews would use up a test's answers.
        "memory": {"nudge_interval": 0},
        "skills": {"creation_nudge_interval": 0},
    }
    (server.file.parent / "config.yaml").write_text(json.dumps(hermes_config))
    server.env |= {
        "MISSION_CONTROL_HERMES_BIN": str(paths["hermes"]),
        "MISSION_CONTROL_CLAUDE_BIN": str(paths["claude"]),
        "CLAUDE_CONFIG_DIR": str(server.home / ".claude"),
        "ANTHROPIC_API_KEY": "scripted",
        "ANTHROPIC_BASE_URL": model.url,
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        "HTTP_PROXY": model.url,
        "HTTPS_PROXY": model.url,
        "NO_PROXY": "127.0.0.1,localhost",
    }
    return server


@contextmanager
def running_rig(folder, programs):
    model = Model()
    server = connect_agents(Server(folder), model, programs).start()
    try:
        yield Rig(server, model, "hermes", server.home)
    finally:
        server.stop()
        model.close()


def _install_stand_ins(folder):
    """Laid out as Hermes is: a script beside the Python that can import its gateway."""
    folder.mkdir(exist_ok=True)
    for name, arguments in (("python", ""), ("hermes", "-m hermes_chat"), ("claude", "-m claude_code")):
        (folder / name).write_text(
            f'#!/bin/sh\nPYTHONPATH="{STAND_INS}:${{PYTHONPATH:-/}}" exec "{sys.executable}" -S {arguments} "$@"\n'
        )
        (folder / name).chmod(0o755)
    return {name: folder / name for name in REAL}


@dataclass
class Rig:
    server: Server
    model: Model
    agent: str
    workspace: Path

    def send(self, prompt="Hello", **fields):
        place = {} if "sessionId" in fields else {"workspace": str(self.workspace)}
        body = {"prompt": prompt, "agent": self.agent, **place, **fields}
        return TurnStream(self.server.operator, "POST", "/__hermes_chat", json=body)

    def chat(self, prompt="Hello", **fields):
        """A whole turn, which must end well."""
        turn = self.send(prompt, **fields)
        assert turn.outcome == "done", turn.events
        return turn

    def replay(self, turn, **request):
        return TurnStream(self.server.operator, "GET", f"{turn.url}/events", **request).finish()

    def health(self):
        def settled():
            found = self.server.visitor.get("/__hermes_status").json()["agents"][self.agent]
            return found["state"] != "checking" and found

        return wait_until(settled, timeout=90)

    def risky_command(self):
        """A command that both agents ask about, and the folder that it removes."""
        doomed = self.workspace / "doomed"
        doomed.mkdir(exist_ok=True)
        return f"rm -rf {doomed}", doomed

    def hermes_in_a_terminal(self, *arguments):
        program, env = self.server.env["MISSION_CONTROL_HERMES_BIN"], self.server.env
        env = {**env, "HERMES_HOME": str(self.server.file.parent)}
        command = [program, "chat", "-Q", *arguments]
        finished = subprocess.run(command, env=env, cwd=self.workspace, capture_output=True, text=True, check=True)
        return finished.stderr.split()[-1]

    def configure_hermes(self, folder=None, **sections):
        """Writes the rig's config with these sections changed, in `folder` if that is a profile's."""
        config = yaml.safe_load((self.server.file.parent / "config.yaml").read_text())
        changed = {name: config.get(name, {}) | values for name, values in sections.items()}
        ((folder or self.server.file.parent) / "config.yaml").write_text(json.dumps(config | changed))

    def gateways(self):
        keepers = {keeper.pid for keeper in psutil.Process(self.server.process.pid).children()}
        # process_iter passes over a process that ends while it is being read.
        return [
            process
            for process in psutil.process_iter(["ppid", "cmdline"])
            if process.info["ppid"] in keepers and "bootstrap.py" in " ".join(process.info["cmdline"] or ())
        ]

    def sleeper(self):
        return Sleeper(self.workspace)


class Sleeper:
    """A program under a name of its own, so that a test can tell whether it still runs."""

    def __init__(self, folder):
        self.path = folder / f"nap-{uuid4().hex[:8]}"
        self.path.symlink_to(shutil.which("sleep"))
        self.command = f"{self.path} 120"

    @property
    def count(self):
        return sum(
            (process.info["cmdline"] or [""])[0] == str(self.path) for process in psutil.process_iter(["cmdline"])
        )
