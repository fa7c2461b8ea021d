"""What a confined Hermes needs of the disk for itself."""

from pathlib import Path

from agents.hermes import home
from core.confinement.agent import AgentsOwn

# What in its folder makes it run a program, is its own code, or is not its own at all.
_SETTINGS = (
    "config.yaml",
    ".env",
    "SOUL.md",
    "active_profile",
    "profiles",
    "hooks",
    "plugins",
    "cron",
    "bin",
    "hermes-agent",
    "pantheon",
    "missions.json",
)
_CLAUDES_LOGIN = ".claude/.credentials.json"
# For these providers it can use a login that another program keeps in the home folder.
_BORROWED_LOGINS = {
    "anthropic": _CLAUDES_LOGIN,
    "bedrock": ".aws",
    "copilot": ".config/gh",
    "openai-codex": ".codex/auth.json",
    "vertex": ".config/gcloud",
}


def needs_of(program: Path) -> AgentsOwn:
    """It reads the disk."""
    records = [home.folder()]
    settings = [home.folder() / name for name in _SETTINGS]
    keys = home.key_files()
    if borrowed := _BORROWED_LOGINS.get(home.configured_model().provider):
        keys.append(login := Path.home() / borrowed)
        if borrowed == _CLAUDES_LOGIN and login.exists():
            # Renewing that login spends the old one. If the new one could not be saved, both programs would be out.
            records.append(login.parent)
            settings += [path for path in login.parent.iterdir() if path != login]
    return AgentsOwn(program, records=records, settings=settings, keys=keys)
