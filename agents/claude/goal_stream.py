"""Follows Claude Code's own `/goal` loop, from its start until it ends."""

import asyncio
import json
import re
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from dataclasses import replace

from agents.claude import home
from agents.claude.stream import Stream, text_of, user_message
from agents.events import Event, Judged, Parked, Ruling, Woken
from agents.failures import CostCapReached, failure_from
from agents.presentation import CLAUDE_CODE
from core.processes.child import Message


class GoalStream(Stream):
    _is_armed = _is_parked = _has_paid = False
    _session_id = ""

    async def read(self, message: Message) -> AsyncIterator[Event]:
        # Only a result gives the cost unasked, and a loop that is killed has none. So it is asked for after each call
        # of the model, a subagent's too. What the model is told next is the sign that the call has been counted.
        if message.get("type") == "user" and self._has_paid:
            self._ask_cost("cost-so-far")
        async for event in super().read(message):
            yield event

    async def _send_prompt(self) -> None:
        self._ask_cost("cost-before")
        # A /goal message cannot be marked as plain text, so an @path in it would attach that file unless broken up.
        spec, goal = self._spec, re.sub(r"(?<!\w)@(?=\S)", "@ ", self._spec.goal)
        if goal != spec.goal:
            spec = replace(spec, prompt=f"{spec.prompt}\n\nThe goal's exact text:\n{spec.goal}")
        self._send(user_message(spec) | {"shouldQuery": False})
        self._send({"type": "user", "message": {"role": "user", "content": f"/goal {goal}"}})

    def _on_system(self, message: Message) -> Iterator[Event]:
        if message.get("subtype") == "init":
            self._session_id = message["session_id"]
            if self._is_parked:
                self._is_parked = False
                yield Woken()
        yield from super()._on_system(message)

    def _on_assistant(self, message: Message) -> Iterator[Event]:
        # The program's own "Goal set" is no part of the agent's reply.
        if message.get("local_command_run"):
            self._is_armed = True
        else:
            self._has_paid = True
            yield from super()._on_assistant(message)

    def _on_user(self, message: Message) -> Iterator[Event]:
        if message.get("goal_not_met"):
            feedback = text_of(message["message"]["content"])
            yield Judged(Ruling.CONTINUE, feedback.rpartition("]: ")[2])
        yield from super()._on_user(message)

    def _ask_cost(self, request_id: str) -> None:
        self._request(request_id, {"subtype": "get_usage", "skip_behaviors": True})

    def _on_control_response(self, message: Message) -> Iterator[Event]:
        """A version that does not know the question answers with an error, which matches nothing here."""
        yield from super()._on_control_response(message)
        match message["response"]:
            case {"request_id": "cost-before", "response": {"session": {"total_cost_usd": float() | int() as total}}}:
                if not self._has_paid:
                    self._cost_before = total
            case {"request_id": "cost-so-far", "response": {"session": {"total_cost_usd": float(total)}}}:
                # A result may have overtaken this answer.
                if total - self._cost_before > (self._usage.cost_usd or 0):
                    self._usage = replace(self._usage, cost_usd=self._cost_of_turn(total))
                    yield self._usage

    def _on_result(self, message: Message) -> Iterator[Event]:
        yield from self._count(message)
        if message.get("subtype") == "error_max_budget_usd":
            raise CostCapReached
        self._raise_failure_in(message)
        if not message.get("num_turns") and message.get("result"):
            # No model spoke, so this is the program refusing the goal.
            raise failure_from(CLAUDE_CODE, message["result"])
        if not (self._is_armed and (message.get("num_turns") or self._reply.length)):
            # The note gets a result of its own, and so does news of a task that ended with the last process.
            return
        if self._tasks:
            self._is_parked = True
            yield Parked("; ".join(self._tasks), self._wake)
        else:
            self.is_over = self._is_answered = True

    def _wake(self, text: str) -> None:
        self._send({"type": "user", "message": {"role": "user", "content": text}, "client_composed": True})

    async def conclude(self) -> list[Event]:
        """A clean result proves nothing. Only its transcript, whose format is internal, holds the judge's ruling."""
        status = await asyncio.to_thread(_last_goal_status, self._session_id)
        reason = str(status.get("reason") or "")
        if not status:
            return [Judged(Ruling.UNKNOWN, "Claude Code ended its loop, and the judge's opinion could not be read.")]
        if status.get("sentinel"):
            return [Judged(Ruling.ERROR, "The judge gave no opinion.")]
        if status.get("failed"):
            return [Judged(Ruling.IMPOSSIBLE, reason)]
        return [Judged(Ruling.DONE, reason)] if status.get("met") else []


def _last_goal_status(session_id: str) -> Message:
    status: Message = {}
    for path in home.config_folder().glob(f"projects/*/{session_id}.jsonl"):
        with suppress(OSError), path.open("rb") as transcript:
            for line in (line for line in transcript if b'"goal_status"' in line):
                with suppress(ValueError, KeyError):
                    attachment = json.loads(line)["attachment"]
                    status = attachment if attachment["type"] == "goal_status" else status
    return status
