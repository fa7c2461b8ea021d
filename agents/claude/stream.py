"""Turns the lines of Claude Code's stream-json into events."""

import base64
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from agents.claude import permissions
from agents.events import Alive, Event, Notice, Reasoning, RunningTotal, Session, Tool, TurnSpec, Usage, Withdrawn
from agents.failures import AuthFailed, TurnFailure, UnknownSession, failure_from
from agents.presentation import CLAUDE_CODE
from agents.processes.child import Message
from agents.reply import Reply

_INPUT_TOKENS = ("input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")


class Stream:
    def __init__(self, spec: TurnSpec, send: Callable[[Message], None]) -> None:
        self.is_over = False
        self._spec, self._send = spec, send
        self._reply = Reply()
        # How long the reply was when the model call under way began.
        self._call_began_at: int | None = None
        self._tools: dict[str, Tool] = {}
        self._requests: dict[str, list[str]] = {}
        self._usage = Usage()
        self._cost_before = spec.cost_before

    def begin(self) -> None:
        self._send(user_message(self._spec))

    def count_only(self, message: Message) -> Iterator[Event]:
        if message.get("type") == "result":
            yield from self._count(message)

    def read(self, message: Message) -> Iterator[Event]:
        yield Alive()
        kind = message.get("type")
        # A subagent's words are its tool call's business, not part of the reply.
        if not message.get("parent_tool_use_id") and (handle := getattr(self, f"_on_{kind}", None)):
            yield from handle(message)

    def _on_system(self, message: Message) -> Iterator[Event]:
        if message.get("subtype") == "init":
            self._usage = replace(self._usage, model=message.get("model", ""))
            yield Session(message["session_id"])
        elif message.get("subtype") == "api_retry":
            # The first retry may follow a refreshed login.
            if message.get("error_status") == 401 and message.get("attempt", 1) > 1:
                raise AuthFailed(CLAUDE_CODE)
            yield from self._void_unfinished_call()
            yield Notice(f"The provider failed ({message.get('error_status') or 'no answer'}); trying again.")

    def _on_stream_event(self, message: Message) -> Iterator[Event]:
        event = message["event"]
        delta = event.get("delta", {})
        if delta.get("type") == "text_delta":
            yield from self._reply.add(delta["text"])
        elif delta.get("type") == "thinking_delta":
            yield Reasoning(delta["thinking"])
        elif event.get("type") == "message_start":
            yield from self._void_unfinished_call()
            self._call_began_at = self._reply.length
        elif event.get("type") == "message_delta":
            self._call_began_at = None

    def _void_unfinished_call(self) -> Iterator[Event]:
        if self._call_began_at is not None:
            yield from self._reply.take_back(self._call_began_at)
        self._call_began_at = None

    def _on_assistant(self, message: Message) -> Iterator[Event]:
        # It words a provider's failure as a reply, and then again in the result.
        if message.get("error"):
            return
        for block in message["message"]["content"]:
            if block["type"] == "text":
                yield from self._reply.settle(block["text"])
            elif block["type"] == "tool_use":
                self._tools[block["id"]] = Tool(block["id"], block["name"], permissions.describe(block["input"]))
                yield self._tools[block["id"]]

    def _on_user(self, message: Message) -> Iterator[Event]:
        content = message["message"]["content"]
        for block in content if isinstance(content, list) else ():
            if tool := self._tools.pop(block.get("tool_use_id"), None):
                yield replace(tool, output=text_of(block.get("content")), failed=bool(block.get("is_error")))

    def _on_control_request(self, message: Message) -> Iterator[Event]:
        for request in permissions.requests_for(message, self._send, yolo=self._spec.yolo):
            self._requests.setdefault(message["request_id"], []).append(request.id)
            yield request

    def _on_control_cancel_request(self, message: Message) -> Iterator[Event]:
        yield from map(Withdrawn, self._requests.pop(message["request_id"], ()))

    def _on_result(self, message: Message) -> Iterator[Event]:
        yield from self._count(message)
        self._raise_failure_in(message)
        if not self._reply.length:
            yield from self._reply.settle(message.get("result") or "")
        if not self._reply.length:
            if message.get("num_turns") or not self._spec.prompt.startswith("/"):
                raise TurnFailure("Claude Code ended its turn with no reply.")
            yield Notice(f"Claude Code ran {self._spec.prompt.split()[0]}.")
        self.is_over = True

    def _raise_failure_in(self, result: Message) -> None:
        if result.get("is_error"):
            raise _failure(result)

    def _count(self, result: Message) -> Iterator[Event]:
        used, cost = result.get("usage") or {}, result.get("total_cost_usd")
        if cost is not None:
            yield RunningTotal(cost)
            # The total runs on across resumes, unless /clear came between or the last process was killed.
            self._cost_before = 0 if cost < self._cost_before else self._cost_before
            cost = round(cost - self._cost_before, 8)
        self._usage = replace(
            self._usage,
            input_tokens=(self._usage.input_tokens or 0) + sum(used.get(name) or 0 for name in _INPUT_TOKENS),
            output_tokens=(self._usage.output_tokens or 0) + (used.get("output_tokens") or 0),
            cost_usd=cost,
        )
        yield self._usage


def user_message(spec: TurnSpec) -> Message:
    skill = f"Use the {spec.skill} skill where it helps." if spec.skill else ""
    text = "\n\n".join(filter(None, (spec.context, skill, spec.prompt)))
    content: Any = [*map(_image_block, spec.images), {"type": "text", "text": text}] if spec.images else text
    # client_composed keeps @paths and slash commands as plain text.
    inert = {"client_composed": True} if spec.context or spec.composed else {}
    return {"type": "user", "message": {"role": "user", "content": content}, **inert}


def _image_block(path: Path) -> Message:
    data = base64.b64encode(path.read_bytes()).decode()
    return {"type": "image", "source": {"type": "base64", "media_type": f"image/{path.suffix[1:]}", "data": data}}


def text_of(content: Any) -> str:
    if isinstance(content, list):
        return "\n".join(part.get("text") or f"[{part.get('type')}]" for part in content)
    return str(content or "")


def _failure(result: Message) -> TurnFailure:
    complaint = result.get("result") or " ".join(map(str, result.get("errors") or ()))
    if "No conversation found" in complaint or "--resume requires a valid session" in complaint:
        return UnknownSession(CLAUDE_CODE)
    if result.get("api_error_status") == 401:
        return AuthFailed(CLAUDE_CODE)
    return failure_from(CLAUDE_CODE, complaint)
