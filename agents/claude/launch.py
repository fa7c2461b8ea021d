"""How Claude Code is started for a turn: in its own sandbox where that works, and else in our confinement."""

import json
import os
import shlex
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from agents.claude import home, path_rules, sandbox
from agents.events import TurnSpec
from agents.permissions import Permissions
from core.confinement.agent import AgentsOwn
from core.confinement.rules import Confinement

BASE = ("-p", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose")
WITHOUT_TOOLS = ("--tools", "", "--strict-mcp-config", "--setting-sources", "user", "--no-session-persistence")
# By default Claude Code retries a refused key or a dead server for three minutes.
RETRIES = {"CLAUDE_CODE_MAX_RETRIES": os.environ.get("CLAUDE_CODE_MAX_RETRIES", "2")}
CONFINED_SHELL = Path(__file__).with_name("confined-shell")


@dataclass(frozen=True)
class Launch:
    argv: list[str]
    environment: dict[str, str]
    # Set where our confinement takes the place of its own sandbox.
    confinement: Confinement | None = None


def launch_for(spec: TurnSpec, program: Path) -> Launch:
    """It blocks."""
    chosen: dict[str, Any] = {"permissions": path_rules.rules_for(spec)}
    environment = {**RETRIES, **spec.environment}
    confinement = None
    if spec.confinement and sandbox.why_unavailable():
        # The operator's settings may switch on the sandbox that cannot start here.
        chosen["sandbox"] = {"enabled": False}
        confinement, further = _in_our_confinement(spec.confinement, program)
        environment |= further
    elif (spec.confinement or spec.permissions is Permissions.EDITS) and not sandbox.why_unavailable():
        chosen["sandbox"] = sandbox.settings_for(spec)
    return Launch([str(program), *_arguments(spec), "--settings", json.dumps(chosen)], environment, confinement)


def _in_our_confinement(of_run: Confinement, program: Path) -> tuple[Confinement, dict[str, str]]:
    """Gives the confinement of its process, and the variables that it needs there."""
    records = home.config_folder()
    records.mkdir(parents=True, exist_ok=True)
    own = AgentsOwn(
        program,
        records=[records],
        settings=[records / name for name in home.SETTINGS],
        keys=[*home.key_files(), *home.cloud_keys()],
    )
    return own.confinement_of_process(of_run), {
        "CLAUDE_CODE_TMPDIR": str(of_run.temporary),
        "CLAUDE_CODE_SHELL": shutil.which("bash") or "/bin/bash",
        "CLAUDE_CODE_SHELL_PREFIX": str(CONFINED_SHELL),
        "MISSION_CONTROL_COMMAND_PREFIX": shlex.join(own.prefix_for_commands(of_run)),
    }


def _arguments(spec: TurnSpec) -> list[str]:
    # The mode is always named, or the operator's own `defaultMode` would take the place of the level.
    mode = "acceptEdits" if spec.permissions is Permissions.EDITS else "default"
    arguments = [*BASE, "--include-partial-messages", "--permission-prompt-tool", "stdio", "--permission-mode", mode]
    if spec.without_tools:
        arguments += WITHOUT_TOOLS
    if spec.session_id:
        arguments += ["--resume", spec.session_id]
    # A model that was chosen for one turn would outlast it, so later turns must name the usual one again.
    if spec.model or spec.follows_chosen_model:
        arguments += ["--model", spec.model or home.configured_model(spec.workspace)]
    if spec.max_cost_usd:
        arguments += ["--max-budget-usd", f"{spec.max_cost_usd:.6f}"]
    return arguments
