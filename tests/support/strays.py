"""Shell commands that leave a process behind, each of them harder to trace than the one before."""

import sys

import psutil

# The parent exits at once, and the grandchild is in a session of its own.
_DAEMONISE = (
    "import os, sys; os.fork() and os._exit(0); os.setsid(); os.fork() and os._exit(0); "
    "os.execvp(sys.argv[1], sys.argv[1:])"
)


def in_background(command):
    return f"{command} &"


def without_environment(command):
    return f"env -i {command} &"


def as_daemon(command):
    """It keeps the pipes that it was given."""
    return f"env -i PATH=/usr/bin:/bin {sys.executable} -S -c '{_DAEMONISE}' {command}"


def until_running(sleeper):
    """A shell command that returns once the sleeper has started."""
    return f"until ps -A -ww -o args= | grep -q '^{sleeper.path}'; do sleep 0.02; done"


def keepers_under(pid):
    return [child for child in psutil.Process(pid).children() if "keeper.py" in " ".join(child.cmdline())]
