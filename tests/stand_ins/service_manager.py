"""Stands in for `systemctl` and `launchctl`. It starts the real server as the service's file says, and nothing else.

Its state is in files, in the folder of the name under which it was called.
"""

import os
import plistlib
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil

HERE = Path(sys.argv[0]).parent
PID, ENABLED = HERE / "pid", HERE / "enabled"
UNIT = Path.home() / ".config/systemd/user/mission-control.service"


def is_running():
    try:
        return psutil.Process(int(PID.read_text())).status() != psutil.STATUS_ZOMBIE
    except (FileNotFoundError, psutil.NoSuchProcess):
        return False


def start(argv, environment):
    if not is_running():
        nowhere = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        environment = {"HOME": str(Path.home()), **environment}
        PID.write_text(str(subprocess.Popen(argv, env=environment, cwd="/", **nowhere).pid))


def stop():
    if is_running():
        os.kill(int(PID.read_text()), signal.SIGTERM)
    while is_running():
        time.sleep(0.02)
    PID.unlink(missing_ok=True)


def unit_values(key):
    lines = UNIT.read_text().replace("%%", "%").splitlines()
    return [shlex.split(line.partition("=")[2]) for line in lines if line.startswith(f"{key}=")]


def main():
    words = [word for word in sys.argv[1:] if word != "--user"]
    if (HERE / f"refuses-{words[0]}").exists():
        sys.exit("Failed to connect to bus")
    match words:
        case ["show-environment" | "daemon-reload"] | ["reset-failed", _]:
            pass
        case ["is-active", "graphical-session.target"]:
            sys.exit(not (HERE / "desktop").exists())
        case ["print", domain] if domain == f"gui/{os.getuid()}":
            pass
        case ["is-active" | "print", _]:
            sys.exit(not is_running())
        case ["enable", _]:
            ENABLED.touch()
        case ["disable", _]:
            ENABLED.unlink(missing_ok=True)
        case ["start", _]:
            argv = [word.replace("$$", "$") for word in unit_values("ExecStart")[0]]
            start(argv, dict(pair.split("=", 1) for (pair,) in unit_values("Environment")))
        case ["bootstrap", _, file]:
            agent = plistlib.loads(Path(file).read_bytes())
            start(agent["ProgramArguments"], agent["EnvironmentVariables"])
        case ["stop" | "bootout", _]:
            stop()
        case _:
            sys.exit(f"Not understood: {words}")
