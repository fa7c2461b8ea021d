"""Claude Code's own files. They are only ever read."""

import json
import os
from contextlib import suppress
from pathlib import Path


def config_folder() -> Path:
    return Path(os.environ.get("CLAUDE_CONFIG_DIR") or "~/.claude").expanduser()


def configured_model() -> str:
    model = os.environ.get("ANTHROPIC_MODEL")
    with suppress(OSError, ValueError, AttributeError):
        model = model or json.loads((config_folder() / "settings.json").read_bytes()).get("model")
    return str(model or "default")
