"""Claude Code's own sandbox: whether it works here, and the settings that make it keep to a turn's terms."""

import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings

from agents.events import TurnSpec
from agents.permissions import Network, Permissions
from agents.registries import registry_hosts
from core.confinement.rules import Access, Confinement

_WITHOUT_IT = "Without it, a run's commands can reach any site, and a chat asks before most commands."
NOT_INSTALLED = (
    f"Its own confinement needs bubblewrap and socat. {_WITHOUT_IT} "
    "On Debian or Ubuntu, run `sudo apt install bubblewrap socat`."
)
NOT_PERMITTED = (
    f"Its own confinement cannot start. {_WITHOUT_IT} "
    "This system must let `bwrap` create user namespaces: see whether `bwrap --ro-bind / / --unshare-all true` runs."
)
# The sandbox guards these names by putting empty stand-ins in the folder, and a killed command leaves them there.
LITTER = frozenset(
    {".claude", ".bash_profile", ".bashrc", ".gitconfig", ".gitmodules", ".idea", ".mcp.json", ".profile"}
    | {".ripgreprc", ".vscode", ".zprofile", ".zshrc"}
)


def why_unavailable() -> str:
    if sys.platform == "darwin":
        return ""
    if not ((bwrap := shutil.which("bwrap")) and shutil.which("socat")):
        return NOT_INSTALLED
    return "" if _can_start(bwrap) else NOT_PERMITTED


def settings_for(spec: TurnSpec) -> dict[str, Any]:
    return {
        "enabled": True,
        "failIfUnavailable": True,
        "autoAllowBashIfSandboxed": spec.permissions is Permissions.EDITS,
        "filesystem": _filesystem_within(spec.confinement) if spec.confinement else _usual_filesystem(spec),
        "network": {"allowedDomains": _hosts_for(spec.network)},
    }


def _usual_filesystem(spec: TurnSpec) -> dict[str, list[str]]:
    return {
        "denyRead": [str(settings.STATE_DIR.resolve())],
        "allowRead": [str(spec.own_state)] if spec.own_state else [],
        "denyWrite": _existing([settings.MISSIONS_FILE]),
    }


def _filesystem_within(confinement: Confinement) -> dict[str, list[str]]:
    """Here a rule that denies writing wins over any that allows it, so it is given only where one is needed."""
    writable = [confinement.temporary, *confinement.paths_with(Access.WRITE)]
    read_only = [
        path
        for path in (*confinement.paths_with(Access.READ), *confinement.guarded)
        if any(map(path.is_relative_to, writable)) and not any(one.is_relative_to(path) for one in writable)
    ]
    hidden = confinement.paths_with(Access.NONE)
    readable = [
        *writable,
        *(
            path
            for path in confinement.paths_with(Access.READ)
            if not any(one.is_relative_to(path) for one in writable)
        ),
    ]
    return {
        "denyRead": _existing(hidden),
        "allowRead": _existing([path for path in readable if any(map(path.is_relative_to, hidden))]),
        "allowWrite": _existing(writable),
        "denyWrite": _existing(read_only),
    }


def _hosts_for(network: Network) -> list[str]:
    if network is Network.PACKAGES:
        return registry_hosts()
    return ["*"] if network is Network.ANY else []


def _existing(paths: list[Path]) -> list[str]:
    """For a path that is not there, the sandbox would make a stand-in."""
    return [str(path) for path in paths if path.exists()]


@cache
def _can_start(bwrap: str) -> bool:
    trial = [bwrap, "--ro-bind", "/", "/", "--unshare-all", "--proc", "/proc", "true"]
    return subprocess.run(trial, capture_output=True, check=False).returncode == 0
