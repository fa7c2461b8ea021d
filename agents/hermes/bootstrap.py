"""Patches Hermes's gateway as it starts. This file runs in Hermes's own interpreter, and imports nothing of ours.

Each patch does what the gateway has no call for, and what only the operator's config file could otherwise change.
The patches that found their place are reported, so that `dialect.py` can say what is lost without the others.
"""

import importlib
import json
import os
import runpy
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from types import SimpleNamespace
from typing import Any

REPORT = "mission_control.patches"
# The variable that holds the other arguments of `_patches`. An address among them can hold a password, and anyone can
# read a command line.
ORDERS = "MISSION_CONTROL_HERMES_ORDERS"
# The modules, in either version, that start the model's scripts and background commands.
STARTERS_OF_SCRIPTS = ("tools.process_registry", "tools.code_execution_tool", "tools.code_kernel")

Replacer = Callable[[Any], Any]


def prepare(patience: int) -> None:
    """Call this before Hermes's own start-up code, which finds its packages and then calls `runpy.run_module`."""
    patches = _patches(patience, **json.loads(os.environ[ORDERS]))
    run_module = runpy.run_module

    def patch_and_serve(name: str, **options: Any) -> None:
        vars(runpy)["run_module"] = run_module
        entry = importlib.import_module(name)
        applied = [purpose for purpose, *patch in patches if _replace(*patch)]
        report = {"method": "event", "params": {"type": REPORT, "payload": {"applied": applied}}}
        # The gateway has pointed sys.stdout at stderr by now.
        print(json.dumps(report), file=sys.__stdout__, flush=True)
        entry.main()

    vars(runpy)["run_module"] = patch_and_serve


def _patches(
    patience: int, *, provider: str, address: str, write_roots: list[str], command_prefix: list[str]
) -> list[tuple[Any, ...]]:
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
    with_prefix = partial(_subprocess_with, command_prefix)
    patches: list[tuple[Any, ...]] = [
        ("approval_limit", "tools.approval", "_get_approval_timeout", giving(patience)),
        ("approval_limit", "tools.approval_context", "_get_approval_timeout", giving(patience)),
        ("question_limit", server, "_block", lambda original: partial(original, timeout=patience)),
        ("question_limit", server, "_clarify_timeout_seconds", giving(patience)),
        ("whole_arguments", server, "_tool_args_text", lambda original: partial(json.dumps, default=str)),
        ("todays_address", server, "_stored_session_runtime_overrides", unless_moved),
        ("no_restart", server, "_auto_continue_config", giving((False, 0, 0))),
        ("judges_cost", "hermes_cli.goals", "GoalManager", _counting_the_judge),
        ("confined_commands", "tools.environments.local", "subprocess", with_prefix),
    ]
    if write_roots:
        # Hermes's own setting is a list with colons between, so it cannot name a folder that has one in its name.
        roots = set(map(os.path.realpath, write_roots))
        patches.append(("write_roots", "agent.file_safety", "get_safe_write_roots", giving(roots)))
    if command_prefix:
        patches += [("confined_scripts", module, "subprocess", with_prefix) for module in STARTERS_OF_SCRIPTS]
        patches.append(("confined_terminals", "ptyprocess", "PtyProcess", partial(_terminal_with, command_prefix)))
    return patches


def _counting_the_judge(manager: Any) -> Any:
    """Hermes records a side call only while a conversation is named for it, and it names none for the judge."""
    accounting = importlib.import_module("agent.aux_accounting")
    evaluate = manager.evaluate_after_turn

    def evaluate_and_count(self: Any, *arguments: Any, **options: Any) -> Any:
        database = sys.modules["tui_gateway.server"]._get_db()
        earlier = accounting.set_accounting_context(database, self.session_id)
        try:
            return evaluate(self, *arguments, **options)
        finally:
            accounting.reset_accounting_context(earlier)

    manager.evaluate_after_turn = evaluate_and_count
    return manager


def _subprocess_with(prefix: list[str], module: Any) -> Any:
    """A stand-in for the module, for one of Hermes's modules alone. Those all give `Popen` a list."""

    class Popen(subprocess.Popen[Any]):
        def __init__(self, argv: list[str], **options: Any) -> None:
            super().__init__([*prefix, *argv], **options)

    return SimpleNamespace(**vars(module) | {"Popen": Popen})


def _terminal_with(prefix: list[str], terminal: Any) -> Any:
    spawn = terminal.spawn
    terminal.spawn = lambda argv, **options: spawn([*prefix, *argv], **options)
    return terminal


def _replace(module: str, name: str, replacer: Replacer) -> bool:
    with suppress(ImportError, KeyError, AttributeError):
        names = vars(importlib.import_module(module))
        names[name] = replacer(names[name])
        return True
    return False
