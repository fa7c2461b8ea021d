"""Follows Hermes's own `/goal` loop, from its start until it ends."""

import time
from collections.abc import AsyncGenerator

import psutil

from agents.events import Alive, Event, Judged, Parked, Ruling, Woken
from agents.failures import CostCapReached
from agents.hermes import dialect
from agents.hermes.dialect import GoalState
from agents.hermes.gateway import Gateway
from agents.hermes.prompts import defused
from agents.hermes.stream import Stream

WATCH_SECONDS = 0.25
# Hermes wakes itself from some waits, and gets this long to do so.
GRACE_SECONDS = 1
# Hermes has counted a call of the model by the time of these events. After the first two, it will make another.
WORK_GOES_ON = ("tool.complete", "subagent.tool")
AFTER_A_CALL = (*WORK_GOES_ON, "tool.start", "subagent.complete", "message.complete")
WAIT_IS_OVER = "The wait is over. Go on with the goal."


class GoalLoop:
    def __init__(self, gateway: Gateway, stream: Stream, goal: str, max_cost_usd: float | None) -> None:
        self._gateway, self._stream, self._goal = gateway, stream, defused(goal)
        self._max_cost_usd = max_cost_usd
        self._judged_count = 0
        self._wake_with = ""

    async def start(self, note: str) -> None:
        self._judged_count = 0
        await self._gateway.call_in_session("command.dispatch", name="goal", arg=self._goal)
        await self._stream.submit(f"{note}\n\n{self._goal}".strip())

    async def events(self) -> AsyncGenerator[Event]:
        stream = self._stream
        # The ruling on the reply under way, which says whether Hermes will go on. A reply that fails gets none.
        state = GoalState()
        while True:
            kind, payload = await self._gateway.next_event()
            if kind == "status.update" and payload.get("kind") == "goal":
                state = await self._state(payload.get("text") or "")
                yield await stream.spent()
                if state.turns_used > self._judged_count:
                    self._judged_count += 1
                    yield Judged(_ruling(state), state.reason)
                continue
            for event in await stream.read(kind, payload):
                yield event
            if kind in AFTER_A_CALL:
                yield (usage := await stream.spent())
                if kind in WORK_GOES_ON and self._max_cost_usd and (usage.cost_usd or 0) >= self._max_cost_usd:
                    raise CostCapReached
            if not stream.is_idle:
                continue
            if stream.failure or not state.is_active:
                return
            if state.is_parked:
                yield Parked(state.wait_reason, self._wake)
                async for event in self._wait_out(state):
                    yield event
                yield Woken()
            state = GoalState()
            stream.expect_more()

    async def _state(self, event_text: str) -> GoalState:
        state = await dialect.goal_state(self._gateway)
        if state.turns_used > self._judged_count + 1:
            # Hermes has judged a later reply already, so only the event's own words are left of this ruling.
            failed = dialect.tells_of_failed_judge(event_text)
            return GoalState(is_active=True, turns_used=self._judged_count + 1, reason=event_text, judge_failed=failed)
        return state

    def _wake(self, text: str) -> None:
        self._wake_with = f"{self._wake_with}\n\n{defused(text)}".strip()

    async def _wait_out(self, state: GoalState) -> AsyncGenerator[Event]:
        """Ends once Hermes is at work again, whether it woke itself or was started anew."""
        is_over = False
        while self._stream.is_idle and not (self._wake_with or is_over):
            is_over = not await self._still_waits(state)
            async for event in self._stream.until_busy(GRACE_SECONDS if is_over else WATCH_SECONDS):
                if not isinstance(event, Alive):
                    yield event
        if self._wake_with or self._stream.is_idle:
            note, self._wake_with = self._wake_with or WAIT_IS_OVER, ""
            await self.start(note)

    async def _still_waits(self, state: GoalState) -> bool:
        if awaited := state.wait_on_process:
            processes = (await self._gateway.call_in_session("process.list")).get("processes", ())
            return any(one.get("session_id") == awaited and one.get("status") == "running" for one in processes)
        return psutil.pid_exists(int(state.wait_on_pid)) if state.wait_on_pid else time.time() < state.wait_until


def _ruling(state: GoalState) -> Ruling:
    if state.is_done:
        return Ruling.DONE
    if state.ruling == "blocked":
        return Ruling.IMPOSSIBLE
    if state.judge_failed:
        return Ruling.ERROR
    return Ruling.WAIT if state.is_parked else Ruling.CONTINUE
