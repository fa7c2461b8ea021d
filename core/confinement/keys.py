"""Where people usually keep what lets a program act as them."""

import os
import re
from contextlib import suppress
from pathlib import Path

_IN_HOME = (
    ".ssh",
    ".gnupg",
    ".password-store",
    ".netrc",
    ".git-credentials",
    ".pypirc",
    ".pgpass",
    ".my.cnf",
    ".cache/huggingface/token",
    ".cargo/credentials.toml",
    ".aws",
    ".azure",
    ".kube",
    ".docker",
    ".codex/auth.json",
    ".config/gcloud",
    ".config/gh",
    ".config/git/credentials",
    ".config/rclone",
    ".local/share/keyrings",
    "Library/Keychains",
    # A browser's profile holds its logins, and the key that unlocks Mission Control.
    ".mozilla",
    ".config/google-chrome",
    ".config/chromium",
    ".config/BraveSoftware",
    ".config/microsoft-edge",
    "snap/firefox",
    "snap/chromium",
    "Library/Application Support/Firefox",
    "Library/Application Support/Google/Chrome",
)
# The services behind these sockets hold keys, or start programs outside any confinement.
_IN_RUNTIME_FOLDER = ("bus", "systemd", "keyring", "gnupg", "docker.sock", "podman")
_DOCKER_SOCKET = Path("/var/run/docker.sock")


def homes_of_keys() -> list[Path]:
    paths = [*(Path.home() / name for name in _IN_HOME), _DOCKER_SOCKET]
    if runtime_folder := os.environ.get("XDG_RUNTIME_DIR"):
        paths += [Path(runtime_folder, name) for name in _IN_RUNTIME_FOLDER]
    if ssh_agent := os.environ.get("SSH_AUTH_SOCK"):
        paths.append(Path(ssh_agent))
    # This file also says where packages come from, so it stays readable unless it holds a login.
    npm_settings = Path.home() / ".npmrc"
    with suppress(OSError):
        if re.search(rb"_auth|_password", npm_settings.read_bytes()):
            paths.append(npm_settings)
    return paths
