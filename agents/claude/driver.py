"""Claude Code, through stream-json. It starts quickly, so each turn is a process of its own."""

import base64
import json
import os
from collections.abc import AsyncGenerator
from contextlib import suppress
from pathlib import Path
from typing import Any

from agents.claude.stream import Stream
from agents.driver import Driver, Health, Readiness
from agents.events import Event, TurnSpec
from agents.failures import failure_from
from agents.presentation import CLAUDE_CODE
from agents.processes.child import Message, run, running
from agents.programs import Program

BASE = ("-p", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose")
# Left alone, it retries a refused key or a dead server for three minutes.
RETRIES = {"CLAUDE_CODE_MAX_RETRIES": os.environ.get("CLAUDE_CODE_MAX_RETRIES", "2")}
LINGER_SECONDS = 2


class ClaudeDriver(Driver):
    agent = CLAUDE_CODE
    program = Program("claude", "MISSION_CONTROL_CLAUDE_BIN", ("~/.claude/local", "~/.npm-global/bin"))

    async def converse(self, spec: TurnSpec) -> AsyncGenerator[Event]:
        async with running([self.require_program(), *_arguments(spec)], cwd=spec.workspace, env=RETRIES) as child:
            stream = Stream(spec, child.send)
            child.send(_user_message(spec))
            async for message in child.messages():
                for event in stream.read(message):
                    yield event
                if stream.is_over:
                    # It saves the conversation's cost as it exits.
                    child.close_input()
                    await child.exits_within(LINGER_SECONDS)
                    return
            await child.exits_within(LINGER_SECONDS)
            raise failure_from(self.agent, child.stderr or f"it ended with no result (exit code {child.exit_code}).")

    async def examine(self, program: Path, version: str) -> Health:
        model = _configured_model()
        if (await run([program, "auth", "status"], seconds=20)).exit_code == 0:
            return Health(Readiness.READY, version=version, model=model)
        return Health(Readiness.LOGGED_OUT, "Claude Code is not logged in.", self.agent.login_command, version, model)

    def has_skill(self, name: str) -> bool:
        return (config_folder() / "skills" / name / "SKILL.md").is_file()


def config_folder() -> Path:
    return Path(os.environ.get("CLAUDE_CONFIG_DIR") or "~/.claude").expanduser()


def _configured_model() -> str:
    model = os.environ.get("ANTHROPIC_MODEL")
    with suppress(OSError, ValueError, AttributeError):
        model = model or json.loads((config_folder() / "settings.json").read_bytes()).get("model")
    return str(model or "default")


def _arguments(spec: TurnSpec) -> list[str]:
    arguments = [*BASE, "--include-partial-messages", "--permission-prompt-tool", "stdio"]
    if spec.session_id:
        arguments += ["--resume", spec.session_id]
    # A model would outlast its turn, so a resumed conversation is always given one.
    if spec.model or spec.session_id:
        arguments += ["--model", spec.model or _configured_model()]
    return arguments


def _user_message(spec: TurnSpec) -> Message:
    skill = f"Use the {spec.skill} skill where it helps." if spec.skill else ""
    text = "\n\n".join(filter(None, (spec.context, skill, spec.prompt)))
    content: Any = [*map(_image_block, spec.images), {"type": "text", "text": text}] if spec.images else text
    # client_composed keeps @paths and slash commands as plain text.
    inert = {"client_composed": True} if spec.context or spec.composed else {}
    return {"type": "user", "message": {"role": "user", "content": content}, **inert}


def _image_block(path: Path) -> Message:
    data = base64.b64encode(path.read_bytes()).decode()
    return {"type": "image", "source": {"type": "base64", "media_type": f"image/{path.suffix[1:]}", "data": data}}
