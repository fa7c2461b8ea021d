"""Turns the events of Hermes's gateway into ours."""

import asyncio
from collections.abc import AsyncGenerator, Iterator
from dataclasses import replace

from agents.events import Alive, Approval, Event, Notice, Reasoning, Session, Tool, Usage
from agents.failures import BrokenReply, TurnFailure, failure_from
from agents.hermes import costs, dialect, tools
from agents.hermes.advice import without_terminal_advice
from agents.hermes.dangers import is_only_about_files
from agents.hermes.gateway import Gateway
from agents.hermes.history import HISTORY, last_reply
from agents.hermes.mending import without_repeats
from agents.hermes.subagents import Subagents
from agents.presentation import HERMES
from agents.reply import Reply
from core.processes.child import Message

# How Hermes stores a model's silence, and how it words that in English.
EMPTY = "(empty)"
NO_REPLY = "⚠️ No reply: "


class Stream:
    def __init__(self, gateway: Gateway, *, cost_before: float | None, trusts_confinement: bool) -> None:
        self.reply = Reply()
        self.subagents = Subagents()
        self.failure: TurnFailure | None = None
        self.used_tools = self.looked_at_image = False
        self.is_idle = False
        self._gateway, self._session = gateway, gateway.open_session
        self._requests = dialect.Requests(gateway)
        self._trusts_confinement = trusts_confinement
        self._usage = Usage()
        self._tokens_before = self._session.tokens
        self._cost_before = cost_before
        self._has_ended = self._model_call_ended = self._is_queued = False
        self._tools: dict[str, Tool] = {}
        # What each model call has streamed of the passage under way. There are several only if one broke off.
        self._pieces: list[list[str]] = [[]]

    async def submit(self, prompt: str) -> None:
        """Hermes may be busy with news of a subagent that was stopped with an earlier turn, and then queues this."""
        answer = await self._gateway.call_in_session("prompt.submit", text=prompt)
        self._is_queued = answer.get("status") == "queued"

    async def read(self, kind: str, payload: Message) -> list[Event]:
        if kind.startswith("subagent."):
            return [Alive(), *await self.subagents.read(kind, payload)]
        if kind == "message.complete" and await self._explains_silence(payload):
            payload = {**payload, "text": NO_REPLY + str(payload["text"]).removeprefix(NO_REPLY)}
        handle = getattr(self, f"_on_{kind.replace('.', '_')}", None)
        return [Alive(), *self._asked_of_the_operator(kind, payload), *((handle and handle(payload)) or ())]

    def _asked_of_the_operator(self, kind: str, payload: Message) -> Iterator[Event]:
        for asked in self._requests.read(kind, payload):
            if (
                isinstance(asked, Approval)
                and self._trusts_confinement
                and is_only_about_files(asked.tool, asked.detail)
            ):
                asked.respond(True)
            else:
                yield asked

    async def until_busy(self, seconds: float | None) -> AsyncGenerator[Event]:
        """What happens while Hermes is idle, until it begins a reply by itself or the time is up."""
        deadline = None if seconds is None else asyncio.get_running_loop().time() + seconds
        while self.is_idle and (happened := await self._gateway.next_event_before(deadline)):
            for event in await self.read(*happened):
                yield event

    async def until_subagents_report(self) -> AsyncGenerator[Event]:
        if (self.subagents.were_used or self._is_queued) and not self.failure:
            async for event in self.until_busy(self.subagents.patience):
                yield event

    async def _explains_silence(self, ending: Message) -> bool:
        """Hermes gives its own explanation as the reply, in the operator's language, where the model gave none."""
        if ending.get("status") != "complete" or not ending.get("text") or any(self._pieces):
            return False
        return await asyncio.to_thread(last_reply, self._session.stored_id) == EMPTY

    def expect_more(self) -> None:
        self._has_ended = self.is_idle = False

    async def spent(self) -> Usage:
        """Only state.db has the cost."""
        self._session.record = await asyncio.to_thread(HISTORY.session, self._session.stored_id)
        cost = await asyncio.to_thread(costs.spent_since, self._cost_before, self._session.stored_id)
        return replace(self._usage, cost_usd=cost)

    def _on_message_start(self, payload: Message) -> None:
        if self._has_ended:
            self.subagents.note_own_reply()
        self.expect_more()

    def _on_message_delta(self, payload: Message) -> Iterator[Event]:
        self._model_call_ended = False
        self._pieces[-1].append(payload.get("text") or "")
        yield from self.reply.add(self._pieces[-1][-1])

    def _on_thinking_delta(self, payload: Message) -> Iterator[Event]:
        """This is the terminal's spinner. It is cleared as a model call ends, and shows a verb as the next begins."""
        label = payload.get("text") or ""
        if self._model_call_ended and label.endswith("...") and "".join(self._pieces[-1]).strip():
            self._pieces.append([])
            yield Notice("The provider's reply broke off, so Hermes asked the model to go on.")
        self._model_call_ended = not label

    def _on_message_interim(self, payload: Message) -> Iterator[Event]:
        yield from self._end_passage("" if payload.get("already_streamed") else payload.get("text") or "")

    def _end_passage(self, whole: str = "") -> Iterator[Event]:
        """`whole` is the passage as Hermes has it, where it says."""
        pieces, self._pieces = ["".join(piece) for piece in self._pieces], [[]]
        if (mended := without_repeats(pieces)) != "".join(pieces):
            last = pieces[-1].strip()
            # Hermes may have added a remark of its own after the model's last words.
            whole = mended.rstrip() + (whole.rpartition(last)[2] if last and last in whole else "")
        yield from self.reply.complete_with(whole)

    def _on_reasoning_delta(self, payload: Message) -> Iterator[Event]:
        yield Reasoning(payload.get("text") or "")

    def _on_status_update(self, payload: Message) -> Iterator[Event]:
        text = payload.get("text") or ""
        # A subagent's result shows under its call.
        if text and not text.startswith("[ASYNC DELEGATION"):
            # News of a goal quotes the judge.
            yield Notice(text if payload.get("kind") == "goal" else without_terminal_advice(text))

    def _on_tool_start(self, payload: Message) -> Iterator[Event]:
        yield from self._end_passage()
        self.used_tools = True
        call = self._tools[payload["tool_id"]] = _call_in(payload)
        if call.name == tools.DELEGATE:
            self.subagents.note_call(call, dialect.tool_arguments(payload) or {})
        yield call

    def _on_tool_complete(self, payload: Message) -> Iterator[Event]:
        begun, result = self._tools.pop(payload["tool_id"], None), payload.get("result")
        if not self.subagents.goes_on(payload["tool_id"], result):
            call = begun if begun and dialect.tool_arguments(payload) is None else _call_in(payload)
            call = tools.ended(call, result, drawn_diff=payload.get("inline_diff") or "")
            self.looked_at_image |= call.name == "vision_analyze" and not call.failed
            yield call
        if not (self._tools or self.subagents.were_used):
            yield from self._requests.after_last_tool()

    def _on_error(self, payload: Message) -> None:
        self._has_ended = True
        self.failure = _failure_in(payload.get("message"))

    def _on_message_complete(self, payload: Message) -> Iterator[Event]:
        if self._is_queued and payload.get("status") == "interrupted":
            # Hermes cut that other reply short for the sake of our prompt, whose reply is still to come.
            self._is_queued = False
            yield from self._end_passage()
            return
        self._has_ended = True
        if used := payload.get("usage"):
            self._count(used)
        text, broke_off = str(payload.get("text") or ""), len(self._pieces) > 1
        if payload.get("status") != "complete":
            # After a reply that kept breaking off, Hermes gives its pieces in place of a cause.
            gave_pieces = broke_off and text.strip().startswith("".join(self._pieces[0]).strip())
            self.failure = BrokenReply(HERMES) if gave_pieces else _failure_in(text or payload.get("error"))
        elif text.startswith(NO_REPLY):
            self.failure = TurnFailure(f"Hermes gave no reply: {text.removeprefix(NO_REPLY)}")
        yield from self._end_passage("" if self.failure or text.strip() == EMPTY else text)

    def _count(self, used: Message) -> None:
        tokens = self._session.tokens = (used.get("prompt") or used.get("input", 0), used.get("output", 0))
        spent = [max(0, now - before) for now, before in zip(tokens, self._tokens_before, strict=True)]
        self._usage = Usage(used.get("model", ""), spent[0], spent[1])
        self.subagents.still_working = used.get("active_subagents") or 0

    def _on_session_info(self, payload: Message) -> Iterator[Event]:
        # Compressing a long conversation can give it a new id.
        if (stored_id := payload.get("stored_session_id")) and stored_id != self._session.stored_id:
            self._session.stored_id = stored_id
            yield Session(stored_id)
        self.is_idle = self._has_ended


def _failure_in(complaint: str | None) -> TurnFailure:
    return failure_from(HERMES, without_terminal_advice(complaint or ""))


def _call_in(payload: Message) -> Tool:
    if (arguments := dialect.tool_arguments(payload)) is None:
        preview = payload.get("args_text") or payload.get("context")
        return Tool(payload["tool_id"], payload["name"], f"Hermes's summary: {preview}" if preview else "")
    return tools.started(payload["tool_id"], payload["name"], arguments)
