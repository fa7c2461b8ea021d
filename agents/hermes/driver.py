"""Hermes, through its gateway where that can start, and else through `hermes chat`."""

import asyncio
import logging
from collections.abc import AsyncGenerator
from contextlib import AbstractAsyncContextManager, aclosing
from dataclasses import dataclass, replace
from pathlib import Path

from django.conf import settings

from agents.driver import AgentUnavailable, Driver, Health, Readiness
from agents.events import Event, Notice, Session, TurnSpec
from agents.failures import SlowStart, TurnFailure
from agents.hermes import commands, dialect, fallback, history, home
from agents.hermes.equipment import Equipment
from agents.hermes.gateway import EMPTY_TOOLSET
from agents.hermes.launch import HERMES_PROGRAM, GatewayTooSlow, NoGateway
from agents.hermes.pool import Pool
from agents.hermes.turn import GatewayTurn
from agents.own_files import Memory, Skill
from agents.permissions import NEVER_ASKS, Permissions
from agents.presentation import HERMES
from agents.settings_files import times_of_change
from core.processes.child import Message
from core.redaction import redact

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Findings:
    """What a gateway said, and for which version and settings of Hermes."""

    stamp: object
    login: Message
    losses: list[str]


class HermesDriver(Driver):
    agent = HERMES
    program = HERMES_PROGRAM
    history = history.HISTORY
    takes = frozenset({"provider", "toolsets"})
    rule_files = (
        ".hermes.md",
        "HERMES.md",
        "AGENTS.md",
        "AGENTS.override.md",
        "CLAUDE.md",
        ".cursorrules",
        ".cursor/rules",
    )

    def __init__(self) -> None:
        self._pool = Pool()
        self._findings: _Findings | None = None
        self._logged_losses: set[str] = set()

    def start(self) -> None:
        self._pool.keep_warm()

    async def stop(self) -> None:
        await self._pool.close()

    async def converse(self, spec: TurnSpec) -> AsyncGenerator[Event]:
        if problem := await asyncio.to_thread(home.profile_problem):
            raise TurnFailure(f"{problem} Choose another with `hermes profile use`.")
        if spec.command in commands.CLEARING and len(spec.prompt.split()) == 1:
            yield Session("")
            yield Notice(f"Hermes ran /{spec.command}. It will not remember what was said above.")
            return
        if spec.without_tools:
            spec = replace(spec, toolsets=EMPTY_TOOLSET)
        try:
            async with (
                self._pool.lend(Equipment.for_turn(spec), spec.session_id) as gateway,
                aclosing(GatewayTurn(gateway, spec).events()) as events,
            ):
                async for event in events:
                    yield event
        except NoGateway as cause:
            if spec.goal and isinstance(cause, GatewayTooSlow):
                raise SlowStart("Hermes was too slow to start.") from None
            if spec.goal:
                raise _no_goal_loop(cause) from None
            if spec.command in (*commands.COMPACTING, *commands.CLEARING):
                raise commands.OnlyInTerminal(spec.command) from None
            yield Notice(_fallback_note(cause))
            async with aclosing(fallback.converse(await self.require_program(), spec)) as events:
                async for event in events:
                    yield event

    async def require_goal_loop(self) -> None:
        await self.require_program()
        try:
            async with self._pool.lend():
                pass
        except GatewayTooSlow:
            # That says nothing about the next start, and a run waits and tries again.
            pass
        except NoGateway as cause:
            raise _no_goal_loop(cause) from None

    def obstacle(self) -> Health | None:
        problem = home.profile_problem()
        return Health(Readiness.NOT_CONFIGURED, problem, "hermes profile use default") if problem else None

    async def examine(self, program: Path, version: str) -> Health:
        profile = await asyncio.to_thread(home.profile)
        model, note = (await asyncio.to_thread(home.configured_model)).name or None, None
        try:
            found = await self._ask_gateway(version)
        except (NoGateway, TurnFailure, TimeoutError) as cause:
            found, note = _Findings(None, {"ok": bool(model)}, []), _fallback_note(cause)
        losses = (*found.losses, *await asyncio.to_thread(history.losses))
        for loss in sorted(set(losses) - self._logged_losses):
            self._logged_losses.add(loss)
            logger.warning("This Hermes differs from those that Mission Control knows. %s", loss)
        health = Health(Readiness.READY, version=version, model=model, profile=profile, losses=losses)
        if found.login.get("ok"):
            return replace(health, model=model or found.login.get("model"), note=note)
        if not model:
            problem = f"Hermes has no model set up. {await asyncio.to_thread(home.config_problem)}".strip()
            return replace(health, state=Readiness.NOT_CONFIGURED, problem=problem, fix="hermes setup")
        problem = redact(f"Hermes cannot log in to its provider: {found.login.get('error')}", 300)
        return replace(health, state=Readiness.LOGGED_OUT, problem=problem, fix=self.agent.login_command)

    def standing_by(self, spec: TurnSpec) -> AbstractAsyncContextManager[None]:
        return self._pool.standing_by(Equipment.for_turn(spec))

    def promises(self, *, confined: bool) -> dict[Permissions, str]:
        if confined:
            return {
                Permissions.ASK: "It edits files and runs commands, and asks only about dangerous commands.",
                Permissions.EDITS: "It asks only before a dangerous command that reaches beyond a copy.",
                Permissions.ALL: NEVER_ASKS,
            }
        return {
            Permissions.ASK: "It edits files and runs commands anywhere, and asks only about dangerous commands.",
            Permissions.EDITS: "Its file tools write only where it works. Its commands are not held there, and it "
            "asks only about dangerous ones.",
            Permissions.ALL: NEVER_ASKS,
        }

    def key_files(self) -> list[Path]:
        return home.key_files()

    def settings_stamp(self) -> object:
        return home.settings_stamp(), times_of_change(home.folder() / "auth.json")

    def why_commands_run_elsewhere(self) -> str:
        if (backend := home.terminal_backend()) == "local":
            return ""
        return (
            f"Hermes is set to run its commands through {backend[:40]}, where they would miss this run's files. "
            "Run `hermes config set terminal.backend local`, or use Claude Code."
        )

    def memories(self) -> list[Memory]:
        return home.memories()

    def skills(self) -> list[Skill]:
        return home.skills()

    async def _ask_gateway(self, version: str) -> _Findings:
        """Asking takes a gateway, so a good login is not asked about again until Hermes or its settings change."""
        stamp = (version, await asyncio.to_thread(home.settings_stamp))
        if not (self._findings and self._findings.stamp == stamp and self._findings.login.get("ok")):
            async with self._pool.lend() as gateway, asyncio.timeout(settings.START_TIMEOUT):
                login = await gateway.call("setup.runtime_check")
                self._findings = _Findings(stamp, login, await asyncio.to_thread(dialect.losses, gateway))
        return self._findings


def _no_goal_loop(cause: NoGateway) -> AgentUnavailable:
    return AgentUnavailable(f"A run needs Hermes's gateway, since `hermes chat` has no /goal loop: {cause}.")


def _fallback_note(cause: Exception) -> str:
    return redact(f"Using the fallback, `hermes chat`, which does not stream or ask for approval: {cause}.", 400)
