"""Patches Hermes's gateway as it starts. This file runs in Hermes's own interpreter, and imports nothing of ours.

Each patch does what the gateway has no call for, and what only the operator's config file could otherwise change.
The patches that found their place are reported, so that `dialect.py` can say what is lost without the others.
"""

import importlib
import json
import os
import runpy
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

REPORT = "mission_control.patches"
TODAYS_PROVIDER = "MISSION_CONTROL_HERMES_PROVIDER"

Replacer = Callable[[Any], Any]


def prepare(patience: int) -> None:
    """Call this before Hermes's own start-up code, which finds its packages and then calls `runpy.run_module`."""
    # Not an argument, because an address can hold a password, and anyone can read a command line.
    provider, address = json.loads(os.environ[TODAYS_PROVIDER])
    run_module = runpy.run_module

    def patch_and_serve(name: str, **options: Any) -> None:
        vars(runpy)["run_module"] = run_module
        entry = importlib.import_module(name)
        applied = [purpose for purpose, *patch in _patches(patience, provider, address) if _replace(*patch)]
        report = {"method": "event", "params": {"type": REPORT, "payload": {"applied": applied}}}
        # The gateway has pointed sys.stdout at stderr by now.
        print(json.dumps(report), file=sys.__stdout__, flush=True)
        entry.main()

    vars(runpy)["run_module"] = patch_and_serve


def _patches(patience: int, provider: str, address: str) -> list[tuple[Any, ...]]:
    """Each is its purpose, a module, a function in it, and what makes that function's replacement."""

    def giving(value: object) -> Replacer:
        return lambda original: lambda: value

    def unless_moved(stored_choice: Callable[[Any], dict[str, Any]]) -> Any:
        """Hermes stores the provider's address with a conversation, and resumes there after the config has changed."""

        def choice(row: Any) -> dict[str, Any]:
            stored = (overrides := stored_choice(row)).get("model_override") or {}
            # A custom provider, which some versions restore with no name, has its address nowhere but in the config.
            came_from_config = stored.get("provider") in ("custom", None, provider if address else None)
            has_moved = (stored.get("base_url") or address).rstrip("/") != address.rstrip("/")
            return {} if came_from_config and has_moved else overrides

        return choice

    server = "tui_gateway.server"
    return [
        ("approval_limit", "tools.approval", "_get_approval_timeout", giving(patience)),
        ("approval_limit", "tools.approval_context", "_get_approval_timeout", giving(patience)),
        ("question_limit", server, "_block", lambda original: partial(original, timeout=patience)),
        ("question_limit", server, "_clarify_timeout_seconds", giving(patience)),
        ("whole_arguments", server, "_tool_args_text", lambda original: partial(json.dumps, default=str)),
        ("todays_address", server, "_stored_session_runtime_overrides", unless_moved),
        ("no_restart", server, "_auto_continue_config", giving((False, 0, 0))),
    ]


def _replace(module: str, name: str, replacer: Replacer) -> bool:
    with suppress(ImportError, KeyError):
        names = vars(importlib.import_module(module))
        names[name] = replacer(names[name])
        return True
    return False
