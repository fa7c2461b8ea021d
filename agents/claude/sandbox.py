"""Claude Code's own sandbox, which holds its commands to the working folder at the `edits` level."""

import json
import shutil
import subprocess
import sys
from functools import cache
from typing import Any

from django.conf import settings

from agents.events import TurnSpec
from agents.permissions import NEVER_ASKS, Permissions

NOT_INSTALLED = (
    "Its sandbox needs bubblewrap and socat. Without them it asks before most commands. "
    "On Debian or Ubuntu, run `sudo apt install bubblewrap socat`."
)
NOT_PERMITTED = (
    "Its sandbox cannot start, so it asks before most commands. "
    "This system must let `bwrap` create user namespaces: see whether `bwrap --ro-bind / / --unshare-all true` runs."
)
# The sandbox guards these names by putting empty stand-ins in the folder, and a killed command leaves them there.
LITTER = frozenset(
    {".claude", ".bash_profile", ".bashrc", ".gitconfig", ".gitmodules", ".idea", ".mcp.json", ".profile"}
    | {".ripgreprc", ".vscode", ".zprofile", ".zshrc"}
)
# What in the state folder would let a reader pass for the operator, or holds their secrets.
_SECRETS = ("token", "browsers/**", "*.html", "mission-control.sqlite3*", "database-backups/**")


def why_unavailable() -> str:
    if sys.platform == "darwin":
        return ""
    if not ((bwrap := shutil.which("bwrap")) and shutil.which("socat")):
        return NOT_INSTALLED
    return "" if _can_start(bwrap) else NOT_PERMITTED


def promises() -> dict[Permissions, str]:
    edits = (
        "It edits files where it works without asking. This computer lacks its sandbox, so it asks before most "
        "commands."
        if why_unavailable()
        else "It edits files and runs commands without asking, in a sandbox that can write only where it works. "
        "Commands can read your other files. It asks before it goes online or leaves the sandbox."
    )
    return {
        Permissions.ASK: "It asks before it edits a file, and before most commands.",
        Permissions.EDITS: edits,
        Permissions.ALL: NEVER_ASKS,
    }


def arguments_for(spec: TurnSpec) -> list[str]:
    state = settings.STATE_DIR.resolve()
    # A rule's path counts from the root only if it starts with two slashes.
    denied = [f"{tool}(/{state}/{name})" for tool in ("Read", "Edit") for name in _SECRETS]
    chosen: dict[str, Any] = {"permissions": {"deny": denied}}
    if not why_unavailable():
        chosen["sandbox"] = {
            "enabled": True,
            "autoAllowBashIfSandboxed": True,
            "failIfUnavailable": True,
            "filesystem": {
                "denyRead": [str(state)],
                "allowRead": [str(spec.own_state)] if spec.own_state else [],
                "denyWrite": [str(settings.MISSIONS_FILE)] if settings.MISSIONS_FILE.exists() else [],
            },
        }
    return ["--permission-mode", "acceptEdits", "--settings", json.dumps(chosen)]


@cache
def _can_start(bwrap: str) -> bool:
    trial = [bwrap, "--ro-bind", "/", "/", "--unshare-all", "--proc", "/proc", "true"]
    return subprocess.run(trial, capture_output=True, check=False).returncode == 0
