"""What the rest of the code may ask of an agent. A driver declares what it can do."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, Collection
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from django.db import models

from agents.events import Event, TurnSpec
from agents.own_files import Memory, Skill
from agents.permissions import Permissions
from agents.presentation import Presentation
from core.errors import Refusal
from core.programs import Program, ProgramMissing


class AgentUnavailable(Refusal):
    code, status = "agent_unavailable", 503


class Readiness(models.TextChoices):
    CHECKING = "checking"
    NOT_INSTALLED = "not_installed", "Not installed"
    BROKEN = "broken"
    NOT_CONFIGURED = "not_configured", "Not configured"
    LOGGED_OUT = "logged_out", "Logged out"
    READY = "ready"


@dataclass(frozen=True)
class Health:
    state: Readiness
    problem: str | None = None
    # The command that fixes the problem.
    fix: str | None = None
    version: str | None = None
    model: str | None = None
    # A limit that does not keep the agent from working.
    note: str | None = None
    # For an agent that keeps several sets of settings, the one in use.
    profile: str | None = None
    # What does not work as it should, because the agent's insides are not as we know them.
    losses: tuple[str, ...] = ()
    # What would let it work with fewer questions.
    tip: str | None = None

    @property
    def installed(self) -> bool:
        return self.state is not Readiness.NOT_INSTALLED

    @property
    def ready(self) -> bool:
        return self.state is Readiness.READY


@dataclass(frozen=True)
class PastSession:
    """A conversation in the agent's own records."""

    id: str
    title: str
    source: str
    model: str
    workspace: str
    started_at: datetime
    message_count: int
    input_tokens: int
    output_tokens: int
    cost_usd: float | None


@dataclass(frozen=True)
class PastMessage:
    role: str
    text: str
    at: datetime


@dataclass(frozen=True)
class Trace:
    """A conversation used the skill of this name, or wrote this text into the agent's memory."""

    session_id: str
    skill: str = ""
    memory: str = ""


class History:
    """The conversations that an agent had elsewhere. This one has none to offer."""

    def sessions(
        self,
        *,
        search: str = "",
        limit: int,
        offset: int = 0,
        only_elsewhere: bool = False,
        without: Collection[str] = (),
    ) -> list[PastSession]:
        return []

    def session(self, session_id: str) -> PastSession | None:
        return None

    def messages(self, session_id: str) -> list[PastMessage]:
        return []

    def traces(self) -> list[Trace]:
        """The newest first."""
        return []


class Driver(ABC):
    agent: Presentation
    program: Program
    history = History()
    # The optional fields of a turn that only some agents take.
    takes: frozenset[str] = frozenset()
    # Whether it can hold its commands to a turn's `network`, on a computer that has what that takes.
    limits_network = False
    # Empty files and folders of these names, at the top of a working folder, are the program's doing and not work.
    litter: frozenset[str] = frozenset()
    # The files and folders, in a working folder or above it, in which the operator keeps their rules for this agent.
    rule_files: tuple[str, ...] = ()

    @abstractmethod
    def converse(self, spec: TurnSpec) -> AsyncGenerator[Event]:
        """Run one turn. Running out is success, `TurnFailure` is not, and closing it early stops the agent."""

    @abstractmethod
    async def examine(self, program: Path, version: str) -> Health:
        """Say whether the program, which runs, is set up and logged in. It may be slow."""

    @abstractmethod
    def memories(self) -> list[Memory]: ...

    @abstractmethod
    def skills(self) -> list[Skill]: ...

    @abstractmethod
    def promises(self, *, confined: bool) -> dict[Permissions, str]:
        """What each level really amounts to on this machine, in the operator's words. It may run a program."""

    def why_network_is_open(self) -> str:
        """Empty if it holds its commands to a turn's `network`. It may run a program."""
        return f"{self.agent.name} and its commands can reach any site, without asking."

    def key_files(self) -> list[Path]:
        """Where its logins are kept. It reads the disk."""
        return []

    def settings_stamp(self) -> object:
        """It changes when the operator changes its settings or logs in. It reads the disk."""
        return None

    def why_commands_run_elsewhere(self) -> str:
        """With the fix. Empty if they run on this computer, where a copy is and confinement holds."""
        return ""

    def standing_by(self, spec: TurnSpec) -> AbstractAsyncContextManager[None]:
        """Get ready in the background for turns like this one. What that takes ends with the block."""
        return nullcontext()

    def has_skill(self, name: str) -> bool:
        return any(skill.name == name for skill in self.skills())

    def obstacle(self) -> Health | None:
        """A fault in the agent's settings that keeps its program from running at all. It reads the disk."""
        return None

    def start(self) -> None:  # noqa: B027
        """Get ready in the background, so that the first turn is quick."""

    async def stop(self) -> None:  # noqa: B027
        """End what `start` began."""

    async def require_goal_loop(self) -> None:
        """Raise `AgentUnavailable` unless a turn with a `goal` would really run the agent's loop."""
        await self.require_program()

    async def require_program(self) -> Path:
        try:
            return await asyncio.to_thread(self.program.find)
        except ProgramMissing as cause:
            raise AgentUnavailable(f"{self.agent.name} cannot be started: {cause}.") from None
