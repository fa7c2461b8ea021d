"""Claude Code, through stream-json. It starts quickly, so each turn is a process of its own."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import suppress
from pathlib import Path

from agents.claude import home, promises, sandbox
from agents.claude.goal_stream import GoalStream
from agents.claude.guard import Guard
from agents.claude.launch import launch_for
from agents.claude.stream import Stream
from agents.driver import Driver, Health, Readiness
from agents.events import Event, Finished, TurnSpec
from agents.failures import AuthFailed, BrokeOff, failure_from
from agents.own_files import Memory, Skill, memory_in, skills_under
from agents.permissions import Permissions
from agents.presentation import CLAUDE_CODE
from agents.settings_files import times_of_change
from core.processes.child import Child, Message, run, running
from core.programs import Program

LINGER_SECONDS = 2


class ClaudeDriver(Driver):
    agent = CLAUDE_CODE
    program = Program("claude", "MISSION_CONTROL_CLAUDE_BIN", ("~/.claude/local", "~/.npm-global/bin"))
    limits_network = True
    litter = sandbox.LITTER
    rule_files = (
        "CLAUDE.md",
        "CLAUDE.local.md",
        "AGENTS.md",
        ".mcp.json",
        ".claude/settings.local.json",
        *(f".claude/{name}" for name in home.SETTINGS),
    )

    async def converse(self, spec: TurnSpec) -> AsyncGenerator[Event]:
        launch = await asyncio.to_thread(launch_for, spec, await self.require_program())
        guard = Guard(spec, is_in_our_confinement=launch.confinement is not None)
        async with running(
            launch.argv, cwd=spec.workspace, env=launch.environment, confinement=launch.confinement
        ) as child:
            stream = (GoalStream if spec.goal else Stream)(spec, child.send, guard)
            await stream.begin()
            try:
                messages = child.messages()
                while (message := await _next_message(messages, stream)) is not None:
                    async for event in stream.read(message):
                        yield event
            except asyncio.CancelledError:
                for event in await _interrupt(child, stream):
                    yield event
                raise
            if stream.is_over:
                for event in await stream.conclude():
                    yield event
                yield Finished()
            # Claude Code saves the conversation's cost as it exits, so it gets a moment to do that by itself.
            child.close_input()
            await child.exits_within(LINGER_SECONDS)
            if not stream.is_over:
                complaint = child.stderr or f"it ended with no result (exit code {child.exit_code})."
                failure = failure_from(self.agent, complaint)
                raise failure if isinstance(failure, AuthFailed) else BrokeOff(str(failure))

    async def examine(self, program: Path, version: str) -> Health:
        model = await asyncio.to_thread(home.configured_model)
        if (await run([program, "auth", "status"], seconds=20)).exit_code == 0:
            tip = await asyncio.to_thread(sandbox.why_unavailable)
            return Health(Readiness.READY, version=version, model=model, tip=tip or None)
        return Health(Readiness.LOGGED_OUT, "Claude Code is not logged in.", self.agent.login_command, version, model)

    def promises(self, *, confined: bool) -> dict[Permissions, str]:
        return promises.promises(confined=confined)

    def why_network_is_open(self) -> str:
        return promises.NETWORK_IS_OPEN if sandbox.why_unavailable() else ""

    def key_files(self) -> list[Path]:
        return home.key_files()

    def settings_stamp(self) -> object:
        return times_of_change(home.config_folder() / "settings.json", home.config_folder() / ".credentials.json")

    def memories(self) -> list[Memory]:
        return [memory_in(home.config_folder() / "CLAUDE.md", "What it is told in every folder")]

    def skills(self) -> list[Skill]:
        return list(skills_under(home.config_folder() / "skills"))


async def _next_message(messages: AsyncIterator[Message], stream: Stream) -> Message | None:
    if not stream.is_over:
        return await anext(messages, None)
    if stream.may_go_on:
        with suppress(TimeoutError):
            return await asyncio.wait_for(anext(messages, None), LINGER_SECONDS)
    return None


async def _interrupt(child: Child, stream: Stream) -> list[Event]:
    """Asked to stop, it keeps what it has said so far and reports what that cost."""
    await asyncio.to_thread(child.family.note_descendants)
    child.send({"type": "control_request", "request_id": "stop", "request": {"subtype": "interrupt"}})
    child.close_input()
    counted: list[Event] = []
    with suppress(TimeoutError):
        async with asyncio.timeout(LINGER_SECONDS):
            async for message in child.messages():
                counted += stream.count_only(message)
    return counted
