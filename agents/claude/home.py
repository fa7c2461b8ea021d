"""Claude Code's own files. They are only ever read."""

import json
import os
from contextlib import suppress
from pathlib import Path


def config_folder() -> Path:
    return Path(os.environ.get("CLAUDE_CONFIG_DIR") or "~/.claude").expanduser()


def configured_model(workspace: Path | None = None) -> str:
    """The model that a fresh conversation would get. A working folder's own settings go before the user's."""
    own = [workspace / ".claude" / name for name in ("settings.local.json", "settings.json")] if workspace else []
    named = (_model_in(path) for path in (*own, config_folder() / "settings.json"))
    return os.environ.get("ANTHROPIC_MODEL") or next(filter(None, named), "default")


def _model_in(settings_file: Path) -> str:
    with suppress(OSError, ValueError, AttributeError):
        return str(json.loads(settings_file.read_bytes()).get("model") or "")
    return ""
