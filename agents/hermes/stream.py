"""Turns the events of Hermes's gateway into ours."""

import asyncio
import json
from collections import deque
from collections.abc import Iterator
from dataclasses import replace

from agents.events import Alive, Approval, Event, Notice, Question, Reasoning, Session, Tool, Usage, Withdrawn
from agents.failures import TurnFailure, failure_from
from agents.hermes.gateway import Gateway, OpenSession
from agents.hermes.history import HISTORY, usage_between
from agents.presentation import HERMES
from agents.processes.child import Message
from agents.reply import Reply

# How Hermes words a model that said nothing, besides "(empty)".
NO_REPLY = "⚠️ No reply: "


class Stream:
    def __init__(self, gateway: Gateway, session: OpenSession) -> None:
        self.reply = Reply()
        self.failure: TurnFailure | None = None
        self.used_tools = False
        self.is_idle = False
        self._gateway, self._session = gateway, session
        self._usage = Usage()
        self._tokens_before, self._record_before = session.tokens, session.record
        self._has_ended = False
        self._tools: dict[str, Tool] = {}
        self._approvals: deque[tuple[Approval, list[bool]]] = deque()
        self._asked: list[str] = []

    def read(self, kind: str, payload: Message) -> Iterator[Event]:
        yield Alive()
        if handle := getattr(self, f"_on_{kind.replace('.', '_')}", None):
            yield from handle(payload) or ()

    def expect_more(self) -> None:
        self._has_ended = self.is_idle = False

    async def spent(self) -> Usage:
        """Only state.db has the cost."""
        self._session.record = await asyncio.to_thread(HISTORY.session, self._session.stored_id)
        return replace(self._usage, cost_usd=usage_between(self._record_before, self._session.record).cost_usd)

    def _on_message_start(self, payload: Message) -> None:
        self.expect_more()

    def _on_message_delta(self, payload: Message) -> Iterator[Event]:
        yield from self.reply.add(payload.get("text") or "")

    def _on_message_interim(self, payload: Message) -> Iterator[Event]:
        if not payload.get("already_streamed"):
            yield from self.reply.settle(payload.get("text") or "")

    def _on_reasoning_delta(self, payload: Message) -> Iterator[Event]:
        yield Reasoning(payload.get("text") or "")

    def _on_status_update(self, payload: Message) -> Iterator[Event]:
        if text := payload.get("text"):
            yield Notice(text)

    def _on_tool_start(self, payload: Message) -> Iterator[Event]:
        self.reply.end_passage()
        self.used_tools = True
        tool = self._tools[payload["tool_id"]] = Tool(
            payload["tool_id"], payload["name"], payload.get("context") or ""
        )
        yield tool

    def _on_tool_complete(self, payload: Message) -> Iterator[Event]:
        tool = self._tools.pop(payload["tool_id"], None) or Tool(payload["tool_id"], payload["name"], "")
        result = payload.get("result")
        fields = result if isinstance(result, dict) else {"output": result}
        output = fields.get("error") or fields.get("output")
        text = output if isinstance(output, str) else json.dumps(result, ensure_ascii=False)
        yield replace(tool, output=text, failed=bool(fields.get("error") or fields.get("exit_code")))
        if not self._tools:
            # Hermes has given up on these, and would take a late answer for the next request's.
            yield from map(Withdrawn, self._asked)
            self._asked.clear()
            self._approvals.clear()

    def _on_approval_request(self, payload: Message) -> Iterator[Event]:
        decision: list[bool] = []

        def respond(allow: bool) -> None:
            decision.append(allow)
            # An answer names no request and goes to the oldest, so answers must go in the order of asking.
            while self._approvals and self._approvals[0][1]:
                self._gateway.tell("approval.respond", choice="once" if self._approvals.popleft()[1][0] else "deny")

        approval = Approval(payload.get("description") or "command", payload.get("command") or "", respond)
        self._approvals.append((approval, decision))
        self._asked.append(approval.id)
        yield approval

    def _on_clarify_request(self, payload: Message) -> Iterator[Event]:
        def respond(text: str | None) -> None:
            self._gateway.tell("clarify.respond", request_id=payload["request_id"], answer=text or "")

        question = Question(payload["question"], tuple(map(str, payload.get("choices") or ())), respond)
        self._asked.append(question.id)
        yield question

    def _on_sudo_request(self, payload: Message) -> Iterator[Event]:
        self._gateway.tell("sudo.respond", request_id=payload["request_id"], password="")
        yield Notice("Hermes asked for your sudo password. Mission Control takes none; use a terminal for that.")

    def _on_secret_request(self, payload: Message) -> Iterator[Event]:
        self._gateway.tell("secret.respond", request_id=payload["request_id"], value="")
        yield Notice(f"Hermes asked for {payload.get('env_var')}. Mission Control takes no secrets; use a terminal.")

    def _on_error(self, payload: Message) -> None:
        self._has_ended = True
        self.failure = failure_from(HERMES, payload.get("message") or "")

    def _on_message_complete(self, payload: Message) -> Iterator[Event]:
        self._has_ended = True
        if used := payload.get("usage"):
            tokens = self._session.tokens = (used.get("prompt") or used.get("input", 0), used.get("output", 0))
            spent = [max(0, now - before) for now, before in zip(tokens, self._tokens_before, strict=True)]
            self._usage = Usage(used.get("model", ""), spent[0], spent[1])
        text = payload.get("text") or ""
        if payload.get("status") != "complete":
            self.failure = failure_from(HERMES, text)
        elif text.startswith(NO_REPLY):
            self.failure = TurnFailure(f"Hermes gave no reply: {text.removeprefix(NO_REPLY)}")
        elif text.strip() != "(empty)":
            yield from self.reply.settle(text)

    def _on_session_info(self, payload: Message) -> Iterator[Event]:
        # Compressing a long conversation gives it a new id.
        if (stored_id := payload.get("stored_session_id")) and stored_id != self._session.stored_id:
            self._session.stored_id = stored_id
            yield Session(stored_id)
        self.is_idle = self._has_ended
