"""Follows Hermes's own `/goal` loop, from arming it until it ends."""

import asyncio
import json
import time
from collections.abc import AsyncGenerator
from contextlib import suppress

import psutil

from agents.events import Event, Judged, Parked, Ruling, Woken
from agents.hermes.gateway import Gateway, OpenSession
from agents.hermes.history import query
from agents.hermes.prompts import defused
from agents.hermes.stream import Stream
from agents.processes.child import Message

WATCH_SECONDS = 0.25
# Hermes wakes itself from some waits, and gets this long to do so.
GRACE_SECONDS = 1
WAIT_IS_OVER = "The wait is over. Go on with the goal."


class GoalLoop:
    def __init__(self, gateway: Gateway, session: OpenSession, stream: Stream, goal: str) -> None:
        self._gateway, self._session, self._stream, self._goal = gateway, session, stream, defused(goal)
        self._judged_count = 0
        self._wake_with = ""

    async def arm(self, note: str) -> None:
        self._judged_count = 0
        await self._gateway.call("command.dispatch", name="goal", arg=self._goal)
        await self._gateway.call("prompt.submit", text=f"{note}\n\n{self._goal}".strip())

    async def events(self) -> AsyncGenerator[Event]:
        # What Hermes will do once this reply is over. It judges no reply that failed.
        state: Message = {}
        while True:
            kind, payload = await self._gateway.next_event()
            if kind == "status.update" and payload.get("kind") == "goal":
                state = await self._state(payload.get("text") or "")
                yield await self._stream.spent()
                if state.get("turns_used", 0) > self._judged_count:
                    self._judged_count += 1
                    yield _judged(state)
                continue
            for event in self._stream.read(kind, payload):
                yield event
            if not self._stream.is_idle:
                continue
            if self._stream.failure or state.get("status") != "active":
                return
            if _is_parked(state):
                yield Parked(str(state.get("waiting_reason") or state.get("last_reason")), self._wake)
                await self._wait_out(state)
                yield Woken()
            state = {}
            self._stream.expect_more()

    async def _state(self, event_text: str) -> Message:
        rows = await asyncio.to_thread(
            query, "SELECT value FROM state_meta WHERE key = :key", key=f"goal:{self._session.stored_id}"
        )
        state: Message = json.loads(rows[0]["value"]) if rows else {}
        if state.get("turns_used", 0) > self._judged_count + 1:
            # Hermes is a turn further already, so it went on from this one.
            return {"status": "active", "turns_used": self._judged_count + 1, "last_reason": event_text}
        return state

    def _wake(self, text: str) -> None:
        self._wake_with = f"{self._wake_with}\n\n{defused(text)}".strip()

    async def _wait_out(self, state: Message) -> None:
        while not self._wake_with:
            is_over = not await self._still_waits(state)
            if await self._wakes_itself_within(GRACE_SECONDS if is_over else WATCH_SECONDS):
                if self._wake_with:
                    break
                return
            if is_over:
                break
        note, self._wake_with = self._wake_with or WAIT_IS_OVER, ""
        await self.arm(note)

    async def _wakes_itself_within(self, seconds: float) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while (await self._gateway.next_event())[0] != "message.start":
                    pass
                return True
        return False

    async def _still_waits(self, state: Message) -> bool:
        if awaited := state.get("waiting_on_session"):
            processes = (await self._gateway.call("process.list")).get("processes", ())
            return any(one.get("session_id") == awaited and one.get("status") == "running" for one in processes)
        if pid := state.get("waiting_on_pid"):
            return psutil.pid_exists(pid)
        return bool(time.time() < state["waiting_until"])


def _is_parked(state: Message) -> bool:
    return any(state.get(f"waiting_{name}") for name in ("until", "on_pid", "on_session"))


def _judged(state: Message) -> Judged:
    reason = str(state.get("last_reason") or "")
    if state.get("status") == "done":
        return Judged(Ruling.DONE, reason)
    if state.get("last_verdict") == "blocked":
        return Judged(Ruling.IMPOSSIBLE, reason)
    if state.get("consecutive_parse_failures") or reason.startswith("judge error"):
        return Judged(Ruling.ERROR, reason)
    return Judged(Ruling.WAIT if _is_parked(state) else Ruling.CONTINUE, reason)
