"""Claude Code's own files. They are only ever read."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

# What in its config folder makes it run a program, or tells later conversations what to do.
SETTINGS = ("settings.json", "CLAUDE.md", "rules", "agents", "commands", "hooks", "skills")
_KEYS_OF_CLOUDS = {
    "CLAUDE_CODE_USE_BEDROCK": ".aws",
    "CLAUDE_CODE_USE_VERTEX": ".config/gcloud",
    "CLAUDE_CODE_USE_FOUNDRY": ".azure",
}


def config_folder() -> Path:
    return Path(os.environ.get("CLAUDE_CONFIG_DIR") or "~/.claude").expanduser()


def key_files() -> list[Path]:
    """The second can hold an API key, and those of MCP servers."""
    return [config_folder() / ".credentials.json", Path.home() / ".claude.json"]


def cloud_keys() -> list[Path]:
    """The keys of the cloud through which it reaches its model, if it does."""
    chosen = {**settings_in(config_folder() / "settings.json").get("env", {}), **os.environ}
    return [Path.home() / folder for variable, folder in _KEYS_OF_CLOUDS.items() if chosen.get(variable)]


def configured_model(workspace: Path | None = None) -> str:
    """The model that a fresh conversation would get."""
    named = (str(settings_in(file).get("model") or "") for file in settings_files(workspace))
    return os.environ.get("ANTHROPIC_MODEL") or next(filter(None, named), "default")


def settings_files(workspace: Path | None) -> list[Path]:
    """A working folder's own go before the user's."""
    own = [workspace / ".claude" / name for name in ("settings.local.json", "settings.json")] if workspace else []
    return [*own, config_folder() / "settings.json"]


def settings_in(file: Path) -> dict[str, Any]:
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads(file.read_bytes()))
    return {}
