"""One process of Hermes's stdio gateway: JSON-RPC calls in, answers and events out.

It serves one turn at a time, so every process that appears under it belongs to that turn.
"""

import asyncio
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

import psutil
from django.conf import settings

from agents import background
from agents.driver import PastSession
from agents.failures import TurnFailure
from agents.hermes import home
from agents.processes import family
from agents.processes.child import Child, Message

BOOTSTRAP = Path(__file__).with_name("bootstrap.py")
EMPTY_TOOLSET = "context_engine"


class GatewayGone(TurnFailure):
    pass


class GatewayRefused(TurnFailure):
    def __init__(self, error: Message) -> None:
        super().__init__(error.get("message", ""))
        self.number = error.get("code")


@dataclass(frozen=True)
class Equipment:
    """What Hermes fixes for a whole process."""

    toolsets: str = ""
    skill: str = ""


@dataclass
class OpenSession:
    # The first id lives only in this process. The second is the one to keep.
    handle: str
    stored_id: str
    yolo: bool | None = None
    tokens: tuple[int, int] = (0, 0)
    # Its row in state.db, as last seen.
    record: PastSession | None = None


class Gateway:
    def __init__(self, child: Child, equipment: Equipment, on_stray: Callable[["Gateway"], None]) -> None:
        self.equipment = equipment
        self.session: OpenSession | None = None
        self.in_use = True
        self.is_gone = False
        self._child, self._on_stray = child, on_stray
        self._settings_stamp = home.settings_stamp()
        self._ids = count(1)
        self._calls: dict[int, asyncio.Future[Message]] = {}
        self._events: asyncio.Queue[Message] = asyncio.Queue()
        self._residents: family.Processes = set()
        background.spawn(self._read())

    @classmethod
    async def start(cls, python: Path, equipment: Equipment, on_stray: Callable[["Gateway"], None]) -> "Gateway":
        """`on_stray` hears of a gateway that dies, or begins a turn by itself, while it is not in use."""
        # -P keeps our folder off its module path, where our file names would hide Hermes's own.
        argv: list[str | Path] = [python, "-P", BOOTSTRAP, str(int(settings.ANSWER_TIMEOUT) + 60)]
        # With no toolset that it knows, Hermes would use all the usual ones.
        toolsets = equipment.toolsets and f"{equipment.toolsets},{EMPTY_TOOLSET}"
        env = {"HERMES_TUI_TOOLSETS": toolsets, "HERMES_TUI_SKILLS": equipment.skill}
        return cls(await Child.start(argv, cwd=Path.home(), env=env), equipment, on_stray)

    @property
    def is_current(self) -> bool:
        """Hermes reads its keys once, so a process from before a new login is of no use."""
        return not self.is_gone and self._settings_stamp == home.settings_stamp()

    @property
    def unknown_toolsets(self) -> str:
        complaint = re.search("unknown HERMES_TUI_TOOLSETS entries: (.+)", self._child.stderr)
        return complaint[1] if complaint else ""

    def tell(self, method: str, **params: Any) -> int:
        if self.session:
            params.setdefault("session_id", self.session.handle)
        call_id = next(self._ids)
        self._child.send({"jsonrpc": "2.0", "id": call_id, "method": method, "params": params})
        return call_id

    async def call(self, method: str, **params: Any) -> Message:
        if self.is_gone:
            raise self._gone()
        answer = self._calls[self.tell(method, **params)] = asyncio.Future[Message]()
        return await answer

    async def next_event(self) -> tuple[str, Message]:
        """The next event that is about the open session, or about none."""
        while not (self.is_gone and self._events.empty()):
            event = await self._events.get()
            if event and event.get("session_id", "") in ("", self.session and self.session.handle):
                return event.get("type", ""), event.get("payload") or {}
        raise self._gone()

    def forget_events(self) -> None:
        self._events = asyncio.Queue()

    async def close_session(self) -> None:
        if session := self.session:
            self.session = None
            await self.call("session.close", session_id=session.handle)

    async def note_residents(self) -> None:
        """What runs now, such as MCP servers, is part of the gateway and of no turn."""
        self._residents = await asyncio.to_thread(self._child.family.members)

    def leftovers(self) -> family.Processes:
        return {process for process in self._child.family.members() - self._residents if not _is_helper(process)}

    async def end(self) -> None:
        self.is_gone = True
        await self._child.end()

    async def _read(self) -> None:
        try:
            async for message in self._child.messages():
                self._dispatch(message)
            await self._child.exits_within(1)
        finally:
            self.is_gone = True
            self._events.put_nowait({})
            for answer in self._calls.values():
                if not answer.done():
                    answer.set_exception(self._gone())
            if not self.in_use:
                self._on_stray(self)

    def _dispatch(self, message: Message) -> None:
        if message.get("method") == "event":
            if self.in_use:
                self._events.put_nowait(message["params"])
            elif message["params"].get("type") == "message.start":
                self._on_stray(self)
        elif (answer := self._calls.pop(message.get("id", 0), None)) and not answer.done():
            if "error" in message:
                answer.set_exception(GatewayRefused(message["error"]))
            else:
                answer.set_result(message.get("result") or {})

    def _gone(self) -> GatewayGone:
        last_words = self._child.stderr.strip().rpartition("\n")[2]
        return GatewayGone(f"Hermes's gateway ended ({last_words or f'exit code {self._child.exit_code}'}).")


def _is_helper(process: psutil.Process) -> bool:
    # Hermes restarts this one whenever the model changes.
    with suppress(psutil.Error):
        return process.cmdline()[1:3] == ["-m", "tui_gateway.slash_worker"]
    return False
