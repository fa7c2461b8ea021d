"""One process of Hermes's stdio gateway: JSON-RPC calls in, answers and events out.

It serves one turn at a time, so every process that appears under it belongs to that turn.
"""

import asyncio
import json
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

import psutil

from agents.driver import PastSession
from agents.failures import BrokeOff, TurnFailure
from agents.hermes import home
from agents.hermes.bootstrap import ORDERS, REPORT
from agents.hermes.equipment import Equipment
from agents.hermes.needs import needs_of
from core import background
from core.confinement.rules import Confinement
from core.processes import family
from core.processes.child import Child, Message

EMPTY_TOOLSET = "context_engine"
# The kind of event that stands for a JSON-RPC request from the gateway to us.
SERVER_REQUEST = "server_request"

Happening = tuple[str, Message]


class GatewayGone(BrokeOff):
    pass


class GatewayRefused(TurnFailure):
    def __init__(self, error: Message) -> None:
        super().__init__(error.get("message", ""))
        self.number = error.get("code")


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
    def __init__(
        self, child: Child, equipment: Equipment, settings_stamp: object, on_stray: Callable[["Gateway"], None]
    ) -> None:
        self.equipment, self.settings_stamp = equipment, settings_stamp
        self.session: OpenSession | None = None
        self.is_gone = False
        # What this Hermes turned out to have. Only `dialect.py` draws conclusions from these.
        self.patches: set[str] = set()
        self.asks_by_request = False
        self._child, self._on_stray = child, on_stray
        self._is_in_use, self._is_in_turn = True, False
        self._ids = count(1)
        self._calls: dict[int, asyncio.Future[Message]] = {}
        self._events: asyncio.Queue[Message] = asyncio.Queue()
        self._residents: family.Processes = set()
        background.spawn(self._read())

    @classmethod
    async def start(cls, argv: list[str], equipment: Equipment, on_stray: Callable[["Gateway"], None]) -> "Gateway":
        """`on_stray` hears of a gateway that dies, or begins a turn by itself, while it is not in use."""
        stamp, model = await asyncio.to_thread(home.settings_stamp), await asyncio.to_thread(home.configured_model)
        confinement, command_prefix = await asyncio.to_thread(_confinement_for, equipment, Path(argv[0]))
        orders = {
            "provider": model.provider,
            "address": model.url,
            "write_roots": list(map(str, equipment.write_roots)),
            "command_prefix": command_prefix,
        }
        env = await asyncio.to_thread(equipment.variables) | {
            ORDERS: json.dumps(orders),
            # With no toolset that it knows, Hermes would use all the usual ones.
            "HERMES_TUI_TOOLSETS": equipment.toolsets and f"{equipment.toolsets},{EMPTY_TOOLSET}",
            "HERMES_TUI_SKILLS": equipment.skill,
            # Every tool call is reported with its input, whatever the operator has chosen for their terminal.
            "HERMES_TUI_TOOL_PROGRESS": "verbose",
        }
        child = await Child.start(argv, cwd=Path.home(), env=env, confinement=confinement)
        return cls(child, equipment, stamp, on_stray)

    @property
    def open_session(self) -> OpenSession:
        assert self.session
        return self.session

    @property
    def unknown_toolsets(self) -> str:
        complaint = re.search("unknown HERMES_TUI_TOOLSETS entries: (.+)", self._child.stderr)
        return complaint[1] if complaint else ""

    async def call(self, method: str, **params: Any) -> Message:
        if self.is_gone:
            raise self._gone()
        answer = self._calls[self._tell(method, params)] = asyncio.Future[Message]()
        return await answer

    async def call_in_session(self, method: str, **params: Any) -> Message:
        return await self.call(method, session_id=self.open_session.handle, **params)

    def tell_in_session(self, method: str, **params: Any) -> None:
        """A call whose answer is of no interest. Once the session is closed, there is nobody to tell."""
        if self.session:
            self._tell(method, {"session_id": self.session.handle, **params})

    def reply(self, request_id: str, **result_or_error: Message) -> None:
        self._child.send({"jsonrpc": "2.0", "id": request_id, **result_or_error})

    async def next_event(self) -> Happening:
        """The next event that is about the open session, or about none."""
        while not (self.is_gone and self._events.empty()):
            event = await self._events.get()
            if event and event.get("session_id", "") in ("", self.session and self.session.handle):
                return event.get("type", ""), event.get("payload") or {}
        raise self._gone()

    async def next_event_before(self, deadline: float | None) -> Happening | None:
        with suppress(TimeoutError):
            async with asyncio.timeout_at(deadline):
                return await self.next_event()
        return None

    def set_in_use(self, is_in_use: bool) -> None:
        self._is_in_use = is_in_use
        self._child.set_idle(not is_in_use)

    def begin_turn(self) -> None:
        """From here on the gateway's requests are passed on as events, which the caller must answer."""
        self._events, self._is_in_turn = asyncio.Queue(), True

    def end_turn(self) -> None:
        self._is_in_turn = False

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
            if not self._is_in_use:
                self._on_stray(self)

    def _tell(self, method: str, params: Message) -> int:
        call_id = next(self._ids)
        self._child.send({"jsonrpc": "2.0", "id": call_id, "method": method, "params": params})
        return call_id

    def _dispatch(self, message: Message) -> None:
        if message.get("method") == "event":
            self._take_event(message["params"])
        elif "method" in message:
            self._take_request(message)
        elif (answer := self._calls.pop(message.get("id", 0), None)) and not answer.done():
            if "error" in message:
                answer.set_exception(GatewayRefused(message["error"]))
            else:
                answer.set_result(message.get("result") or {})

    def _take_event(self, event: Message) -> None:
        if event.get("type") == REPORT:
            self.patches = set(event["payload"]["applied"])
        elif self._is_in_use:
            self._events.put_nowait(event)
        elif event.get("type") == "message.start":
            self._on_stray(self)

    def _take_request(self, request: Message) -> None:
        if "id" not in request:
            return
        if self._is_in_turn:
            self._events.put_nowait({"type": SERVER_REQUEST, "payload": request})
        else:
            self.reply(request["id"], error={"code": -32000, "message": "Nobody is here to answer."})

    def _gone(self) -> GatewayGone:
        last_words = self._child.stderr.strip().rpartition("\n")[2]
        return GatewayGone(f"Hermes's gateway ended ({last_words or f'exit code {self._child.exit_code}'}).")


def _confinement_for(equipment: Equipment, program: Path) -> tuple[Confinement | None, list[str]]:
    """That of the gateway, and the words that go before each of its commands."""
    if (of_run := equipment.confinement) is None:
        return None, []
    own = needs_of(program)
    return own.confinement_of_process(of_run), own.prefix_for_commands(of_run)


def _is_helper(process: psutil.Process) -> bool:
    # Hermes restarts this one whenever the model changes.
    with suppress(psutil.Error):
        return "tui_gateway.slash_worker" in " ".join(process.cmdline())
    return False
