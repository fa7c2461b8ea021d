"""Hermes, through its gateway where that can start, and else through `hermes chat`."""

import asyncio
import shutil
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import replace
from pathlib import Path

from django.conf import settings

from agents.driver import AgentUnavailable, Driver, Health, Readiness
from agents.events import Event, Notice, TurnSpec
from agents.failures import TurnFailure
from agents.hermes import fallback, home
from agents.hermes.gateway import EMPTY_TOOLSET, Equipment
from agents.hermes.history import HISTORY
from agents.hermes.pool import NoGateway, Pool
from agents.hermes.turn import GatewayTurn
from agents.presentation import HERMES
from agents.processes.child import Message
from agents.programs import Program, ProgramMissing, head_of, interpreter_of
from agents.redaction import redact

INSTALLER_FOLDER = "~/.hermes/hermes-agent/venv/bin"


class HermesDriver(Driver):
    agent = HERMES
    program = Program("hermes", "MISSION_CONTROL_HERMES_BIN", (INSTALLER_FOLDER,))
    history = HISTORY
    takes = frozenset({"provider", "toolsets"})

    def __init__(self) -> None:
        self._pool = Pool(self._find_python)
        # Asking takes a gateway, so a good login is not asked about again until Hermes's settings change.
        self._good_login: tuple[list[int], Message] | None = None

    def start(self) -> None:
        self._pool.keep_warm()

    async def stop(self) -> None:
        await self._pool.close()

    async def converse(self, spec: TurnSpec) -> AsyncGenerator[Event]:
        if spec.without_tools:
            spec = replace(spec, toolsets=EMPTY_TOOLSET)
        try:
            async with (
                self._pool.lend(Equipment(spec.toolsets, spec.skill), spec.session_id) as gateway,
                aclosing(GatewayTurn(gateway, spec).events()) as events,
            ):
                async for event in events:
                    yield event
        except NoGateway as cause:
            if spec.goal:
                raise _no_goal_loop(cause) from None
            yield Notice(_fallback_note(cause))
            async with aclosing(fallback.converse(self.require_program(), spec)) as events:
                async for event in events:
                    yield event

    async def require_goal_loop(self) -> None:
        self.require_program()
        try:
            async with self._pool.lend():
                pass
        except NoGateway as cause:
            raise _no_goal_loop(cause) from None

    async def examine(self, program: Path, version: str) -> Health:
        model, note = home.configured_model() or None, None
        try:
            login = await self._login()
        except (NoGateway, TurnFailure, TimeoutError) as cause:
            login, note = {"ok": bool(model)}, _fallback_note(cause)
        if login.get("ok"):
            return Health(Readiness.READY, version=version, model=model or login.get("model"), note=note)
        if not model:
            problem = f"Hermes has no model set up. {home.config_problem()}".strip()
            return Health(Readiness.NOT_CONFIGURED, problem, "hermes setup", version)
        problem = redact(f"Hermes cannot log in to its provider: {login.get('error')}", 300)
        return Health(Readiness.LOGGED_OUT, problem, self.agent.login_command, version, model)

    def has_skill(self, name: str) -> bool:
        return any(skill.name == name for skill in home.skills())

    async def _login(self) -> Message:
        stamp = home.settings_stamp()
        if self._good_login and self._good_login[0] == stamp:
            return self._good_login[1]
        async with self._pool.lend() as gateway, asyncio.timeout(settings.START_TIMEOUT):
            login = await gateway.call("setup.runtime_check")
        self._good_login = (stamp, login) if login.get("ok") else None
        return login

    def _find_python(self) -> Path:
        """No subcommand starts the gateway, so it takes Hermes's own interpreter."""
        if settings.HERMES_TRANSPORT == "cli":
            raise NoGateway("MISSION_CONTROL_HERMES_TRANSPORT is cli")
        try:
            script = self.program.find().resolve()
        except ProgramMissing as cause:
            raise NoGateway(str(cause)) from None
        named = Path(interpreter_of(script) or "")
        candidates = [named] if named.is_absolute() and named.name.startswith("python") else []
        candidates.append(script.with_name("python"))
        # The official installer's `hermes` is a shell script that leads there.
        if "hermes-agent/venv" in head_of(script):
            installed = Path(INSTALLER_FOLDER).expanduser()
            candidates[:0] = [settings.HERMES_HOME / "hermes-agent/venv/bin/python", installed / "python"]
        for python in filter(shutil.which, candidates):
            return python
        raise NoGateway("Hermes's own Python was not found")


def _no_goal_loop(cause: NoGateway) -> AgentUnavailable:
    return AgentUnavailable(f"A run needs Hermes's gateway, since `hermes chat` has no /goal loop: {cause}.")


def _fallback_note(cause: Exception) -> str:
    return redact(f"Using the fallback, `hermes chat`, which does not stream or ask for approval: {cause}.", 400)
