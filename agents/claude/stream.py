"""Turns the lines of Claude Code's stream-json into events."""

import asyncio
import base64
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from agents import events
from agents.claude import permissions, tools
from agents.claude.guard import SETTINGS_REQUEST, Guard
from agents.failures import AuthFailed, TurnFailure, UnknownSession, failure_from
from agents.presentation import CLAUDE_CODE
from agents.reply import Reply
from core.processes.child import Message

_INPUT_TOKENS = ("input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")


class Stream:
    def __init__(self, spec: events.TurnSpec, send: Callable[[Message], None], guard: Guard) -> None:
        # Whether Claude Code has nothing more to do, as far as it has said.
        self.is_over = False
        self._spec, self._send = spec, send
        self._guard = guard
        self._reply = Reply()
        # How long the reply was when the model call under way began.
        self._call_began_at: int | None = None
        self._tools: dict[str, events.Tool] = {}
        # The descriptions of the tasks that work in the background, and the calls of those that are subagents.
        self._tasks: tuple[str, ...] = ()
        self._subagent_calls: set[str] = set()
        self._is_answered = False
        self._reports_due = 0
        self._awaits_result_of_note = False
        self._requests: dict[str, list[str]] = {}
        self._usage = events.Usage()
        self._cost_before = spec.cost_before
        self._limit_resets_at: datetime | None = None

    @property
    def may_go_on(self) -> bool:
        """Whether to listen a little longer, though it seems to be over.

        A subagent that ended during a reply is reported within that reply or in a further one, and nothing says which.
        """
        return self._reports_due > 0 or not self._is_answered

    async def begin(self) -> None:
        for request_id, request in self._guard.opening_requests().items():
            self._request(request_id, request)
        await self._send_prompt()

    async def _send_prompt(self) -> None:
        spec = self._spec
        bare = replace(spec, context="", skill="")
        if spec.makes_forget:
            spec = bare
        elif spec != bare and not spec.composed and (spec.command or "@" in spec.prompt):
            # In one message with ours, the operator's commands and @paths would be plain text too.
            self._send(user_message(replace(spec, prompt="", images=(), composed=True)) | {"shouldQuery": False})
            self._awaits_result_of_note = True
            spec = bare
        self._send(await asyncio.to_thread(user_message, spec))

    def _request(self, request_id: str, request: Message) -> None:
        self._send({"type": "control_request", "request_id": request_id, "request": request})

    async def conclude(self) -> list[events.Event]:
        """What is left to say once the stream is over."""
        if not self._is_answered:
            raise TurnFailure("Claude Code gave no reply.")
        return []

    def count_only(self, message: Message) -> Iterator[events.Event]:
        if message.get("type") == "result":
            yield from self._count(message)

    async def read(self, message: Message) -> AsyncIterator[events.Event]:
        yield events.Alive()
        kind = message.get("type")
        found: Iterable[events.Event] = ()
        if kind == "control_request":
            found = asked = await permissions.requests_for(message, self._send, self._guard)
            self._requests[message["request_id"]] = [one.id for one in asked if not isinstance(one, events.Notice)]
        elif message.get("parent_tool_use_id"):
            # A subagent's words are no part of the reply. Its calls and its report go under the call that started it.
            found = self._calls_in(message) if kind in ("assistant", "user") else ()
        elif handle := getattr(self, f"_on_{kind}", None):
            found = handle(message)
        for event in found:
            yield event

    def _on_system(self, message: Message) -> Iterator[events.Event]:
        if message.get("subtype") == "init":
            self.is_over = False
            self._usage = replace(self._usage, model=message.get("model", ""))
            yield events.Session(message["session_id"])
            if self._spec.session_id:
                yield events.Delivered()
        elif message.get("subtype") == "background_tasks_changed":
            self._tasks = tuple(task.get("description") or "a background task" for task in message["tasks"])
        elif message.get("subtype") == "task_started":
            if message.get("task_type") == "local_agent" and message.get("is_backgrounded"):
                self._subagent_calls.add(message.get("tool_use_id", ""))
        elif message.get("subtype") == "task_notification":
            yield from self._subagent_ended(message)
        elif message.get("subtype") == "model_fallback":
            self._usage = replace(self._usage, model=message.get("fallback_model", ""))
            yield events.Notice(message.get("content") or "Claude Code switched to another model.")
        elif message.get("subtype") == "api_retry":
            # Claude Code may have renewed an expired login before its first retry, so only a second 401 is final.
            if message.get("error_status") == 401 and message.get("attempt", 1) > 1:
                raise AuthFailed(CLAUDE_CODE)
            yield from self._void_unfinished_call()
            yield events.Notice(f"The provider failed ({message.get('error_status') or 'no answer'}); trying again.")

    def _subagent_ended(self, notification: Message) -> Iterator[events.Event]:
        if (call_id := notification.get("tool_use_id")) in self._subagent_calls:
            self._subagent_calls.remove(call_id)
            self._reports_due += 1
            if call := self._tools.pop(call_id, None):
                failed = notification.get("status") != "completed"
                yield replace(call, output=notification.get("summary") or "", failed=failed)

    def _on_stream_event(self, message: Message) -> Iterator[events.Event]:
        event = message["event"]
        delta = event.get("delta", {})
        if delta.get("type") == "text_delta":
            yield from self._reply.add(delta["text"])
        elif delta.get("type") == "thinking_delta":
            yield events.Reasoning(delta["thinking"])
        elif event.get("type") == "message_start":
            yield from self._void_unfinished_call()
            self._call_began_at = self._reply.length
        elif event.get("type") == "message_delta":
            self._call_began_at = None

    def _void_unfinished_call(self) -> Iterator[events.Event]:
        if self._call_began_at is not None:
            yield from self._reply.take_back(self._call_began_at)
        self._call_began_at = None

    def _on_assistant(self, message: Message) -> Iterator[events.Event]:
        # Claude Code gives a provider's failure as a reply, and again in the result, which is where we report it.
        if message.get("error"):
            return
        for block in message["message"]["content"]:
            if block["type"] == "text":
                yield from self._reply.complete_with(block["text"])
        yield from self._calls_in(message)

    def _on_user(self, message: Message) -> Iterator[events.Event]:
        yield from self._calls_in(message)

    def _calls_in(self, message: Message) -> Iterator[events.Tool]:
        """The tool calls that a message begins or ends."""
        content, parent_id = message["message"]["content"], message.get("parent_tool_use_id") or ""
        for block in content if isinstance(content, list) else ():
            if block.get("type") == "tool_use":
                self._tools[block["id"]] = tools.started(
                    block["id"], block["name"], block["input"], parent_id=parent_id
                )
                yield self._tools[block["id"]]
            elif (call_id := block.get("tool_use_id")) in self._tools and call_id not in self._subagent_calls:
                output, failed = text_of(block.get("content")), bool(block.get("is_error"))
                details = message.get("tool_use_result")
                yield tools.ended(self._tools.pop(call_id), output=output, failed=failed, details=details)

    def _on_rate_limit_event(self, message: Message) -> Iterable[events.Event]:
        limit = message.get("rate_limit_info") or {}
        # On extra usage the limit reads as reached, and yet the calls go through.
        is_reached = limit.get("status") == "rejected" and not limit.get("isUsingOverage")
        resets_at = limit.get("resetsAt") if is_reached else None
        self._limit_resets_at = datetime.fromtimestamp(resets_at, UTC) if resets_at else None
        return ()

    def _on_control_response(self, message: Message) -> Iterable[events.Event]:
        match message["response"]:
            case {"request_id": request_id, "response": dict(answer)} if request_id == SETTINGS_REQUEST:
                self._guard.note_settings(answer)
        return ()

    def _on_control_cancel_request(self, message: Message) -> Iterator[events.Event]:
        yield from map(events.Withdrawn, self._requests.pop(message["request_id"], ()))

    def _on_result(self, message: Message) -> Iterator[events.Event]:
        yield from self._count(message)
        self._raise_failure_in(message)
        # News of a task gets a result of its own, also where that task was ended with the last turn's process.
        is_news = (message.get("origin") or {}).get("kind") == "task-notification"
        if self._awaits_result_of_note and not (is_news or message.get("num_turns") or message.get("result")):
            self._awaits_result_of_note = False
            return
        is_empty = not (message.get("num_turns") or message.get("result") or self._spec.prompt.startswith("/"))
        self._reports_due = max(0, self._reports_due - is_news)
        if not (self._is_answered or is_news or is_empty):
            self._is_answered = True
            yield from self._require_reply(message)
        self.is_over = (self._is_answered or not is_news) and not self._subagent_calls

    def _require_reply(self, result: Message) -> Iterator[events.Event]:
        if not self._reply.length:
            yield from self._reply.complete_with(result.get("result") or "")
        if not (self._reply.length or self._subagent_calls or self._reports_due):
            if result.get("num_turns"):
                raise TurnFailure("Claude Code gave no reply.")
            effect = " It will not remember what was said above." if self._spec.command == "clear" else ""
            yield events.Notice(f"Claude Code ran {self._spec.prompt.split()[0]}.{effect}")

    def _raise_failure_in(self, result: Message) -> None:
        if result.get("is_error"):
            complaint = result.get("result") or " ".join(map(str, result.get("errors") or ()))
            if "No conversation found" in complaint or "--resume requires a valid session" in complaint:
                raise UnknownSession(CLAUDE_CODE)
            status = result.get("api_error_status")
            raise failure_from(CLAUDE_CODE, complaint, status=status, resets_at=self._limit_resets_at)

    def _count(self, result: Message) -> Iterator[events.Event]:
        used, cost = result.get("usage") or {}, result.get("total_cost_usd")
        if cost is not None:
            yield events.RunningTotal(cost)
            cost = self._cost_of_turn(cost)
        self._usage = replace(
            self._usage,
            input_tokens=(self._usage.input_tokens or 0) + sum(used.get(name) or 0 for name in _INPUT_TOKENS),
            output_tokens=(self._usage.output_tokens or 0) + (used.get("output_tokens") or 0),
            cost_usd=cost,
        )
        yield self._usage

    def _cost_of_turn(self, total: float) -> float:
        # The total runs on across resumes, unless /clear came between or the last process was killed.
        self._cost_before = 0 if total < self._cost_before else self._cost_before
        return round(total - self._cost_before, 8)


def user_message(spec: events.TurnSpec) -> Message:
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
