"""All that differs between the gateways of Hermes 0.19 and of 0.22 and later.

Nothing here asks for a version. A request is answered in the form that it came in, and a newer call is tried
before the older way is used.
"""

import asyncio
import json
import time
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from agents.events import Approval, Asked, Notice, Question, QuestionSet, Withdrawn
from agents.hermes import state_db
from agents.hermes.gateway import SERVER_REQUEST, Gateway, GatewayRefused
from core.processes.child import Message

METHOD_NOT_FOUND = -32601

_COMMON_LOSSES = {
    "approval_limit": "Hermes denies an approval by itself once its own `approvals.timeout` has passed.",
    "question_limit": "Hermes gives up on a question by itself once its own time limit has passed.",
    "todays_address": "After you change the provider's address, a resumed conversation may still use the old one.",
    "judges_cost": "What the judge costs is not counted.",
    "confined_commands": "A confined run's commands can reach Hermes's own folder, with its keys.",
}
_OLDER_LOSSES = {"whole_arguments": "A long command is shown whole only once it has ended."}
_NEWER_LOSSES = {"no_restart": "After a crash, Hermes may begin the interrupted reply again before it can be stopped."}


@dataclass(frozen=True)
class GoalState:
    is_active: bool = False
    is_done: bool = False
    turns_used: int = 0
    ruling: str = ""
    reason: str = ""
    judge_failed: bool = False
    # At most one of these says what the loop waits for.
    wait_until: float = 0
    wait_on_pid: int = 0
    wait_on_process: str = ""
    wait_reason: str = ""

    @property
    def is_parked(self) -> bool:
        return bool(self.wait_until or self.wait_on_pid or self.wait_on_process)


async def greet(gateway: Gateway) -> None:
    with suppress(GatewayRefused):
        await gateway.call("client.capabilities", server_requests=True)
        gateway.asks_by_request = True


def locks_conversations(gateway: Gateway) -> bool:
    """Whether a conversation that is open in this gateway cannot be resumed in a terminal."""
    return gateway.asks_by_request


def losses(gateway: Gateway) -> list[str]:
    """What the operator loses by the patches that found no place in this Hermes, and by its changed tables."""
    needed = _COMMON_LOSSES | (_NEWER_LOSSES if gateway.asks_by_request else _OLDER_LOSSES)
    lost = [loss for purpose, loss in needed.items() if purpose not in gateway.patches]
    if not gateway.asks_by_request and state_db.lacks("state_meta", "key", "value"):
        lost.append("A run cannot read the judge's opinions, because the table state_meta in state.db has changed.")
    return lost


async def resume(gateway: Gateway, session_id: str, source: str) -> Message:
    # The older gateway ignores this parameter, and the newer one would send the whole conversation back.
    opened = await gateway.call("session.resume", session_id=session_id, source=source, omit_messages=True)
    if opened.get("auto_continue"):
        # The patch against this has missed, so Hermes is about to begin a crashed turn again.
        await gateway.call("session.interrupt", session_id=opened["session_id"])
    return opened


def tool_arguments(payload: Message) -> dict[str, Any] | None:
    """The input of a tool that starts or has ended, or `None` where only a preview of it is known."""
    if isinstance(arguments := payload.get("args"), dict):
        return arguments
    with suppress(ValueError):
        return dict(json.loads(payload.get("args_text") or ""))
    return None


def has_seen_image(stored_prompt: str, *, looked_with_tool: bool) -> bool:
    """Hermes gives an image as it is only to a model that takes images, and stores a trace of it in the prompt.

    For other models, the older Hermes has the image described first, and the newer one leaves that to a tool.
    """
    if looked_with_tool or state_db.parts_of(stored_prompt) or stored_prompt.endswith("[screenshot]"):
        return True
    return "[The user attached an image but" not in stored_prompt and "\n@image:" not in stored_prompt


async def goal_state(gateway: Gateway) -> GoalState:
    try:
        goal = (await gateway.call_in_session("session.control.read"))["control"].get("goal") or {}
    except GatewayRefused as refusal:
        if refusal.number != METHOD_NOT_FOUND:
            raise
        goal = await asyncio.to_thread(_stored_goal, gateway.open_session.stored_id)
    barrier, reason = goal.get("wait_barrier") or {}, str(goal.get("last_reason") or "")
    targets = {barrier.get("type"): barrier.get("until_at") or barrier.get("target")}
    if goal.get("status") == "active" and goal.get("last_verdict") == "wait" and not barrier:
        # The newer gateway leaves out a timer that has already run out.
        targets["until"] = time.time()
    return GoalState(
        is_active=goal.get("status") == "active",
        is_done=goal.get("status") == "done",
        turns_used=goal.get("turns_used", 0),
        ruling=goal.get("last_verdict") or "",
        reason=reason,
        judge_failed=bool(goal.get("consecutive_parse_failures")) or tells_of_failed_judge(reason),
        wait_until=goal.get("waiting_until") or targets.get("until") or 0,
        wait_on_pid=goal.get("waiting_on_pid") or targets.get("pid") or 0,
        wait_on_process=goal.get("waiting_on_session") or targets.get("session") or "",
        wait_reason=goal.get("waiting_reason") or barrier.get("reason") or reason,
    )


def tells_of_failed_judge(text: str) -> bool:
    return any(words in text for words in ("judge error", "judge reply was not", "judge returned empty"))


def _stored_goal(stored_id: str) -> Message:
    rows = state_db.query("SELECT value FROM state_meta WHERE key = :key", key=f"goal:{stored_id}")
    return dict(json.loads(rows[0]["value"])) if rows else {}


class Requests:
    """What Hermes asks of the operator during one turn. Whatever is not put to them is declined at once."""

    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway
        # Our ids for what each of the newer gateway's requests asked.
        self._by_request: dict[str, list[str]] = {}
        self._by_event: list[str] = []
        self._decisions: deque[list[bool]] = deque()

    def read(self, kind: str, payload: Message) -> Iterator[Asked | Notice]:
        if kind == SERVER_REQUEST:
            asked = list(self._from_request(payload["id"], payload["method"], payload.get("params") or {}))
            self._by_request[payload["id"]] = [one.id for one in asked if not isinstance(one, Notice)]
            yield from asked
        elif kind == "request.cancel":
            yield from map(Withdrawn, self._by_request.pop(payload.get("id", ""), ()))
        elif kind.endswith(".request"):
            yield self._from_event(kind.removesuffix(".request"), payload)

    def after_last_tool(self) -> Iterator[Withdrawn]:
        """The older gateway does not say that it has given up, and would take a late answer for the next request's."""
        yield from map(Withdrawn, self._by_event)
        self._by_event.clear()
        self._decisions.clear()

    def _from_request(self, request_id: str, method: str, params: Message) -> Iterator[Approval | Question | Notice]:
        reply = partial(self._gateway.reply, request_id)
        if method == "approval":
            yield _approval(params, lambda allow: reply(result={"choice": "once" if allow else "deny"}))
        elif method == "clarify" and (asked := _questions_in(params)):

            def answer_all(answers: list[tuple[str, ...]]) -> None:
                texts = {one.get("qid"): _answer_text(one, answer) for one, answer in zip(asked, answers, strict=True)}
                reply(result={"answers": texts} if "questions" in params else {"answer": texts[None] or ""})

            together = QuestionSet(len(asked), answer_all)
            yield from (_question(one, together.respond_to(index)) for index, one in enumerate(asked))
        else:
            if method in ("sudo", "secret"):
                reply(result={"value": ""})
            else:
                reply(error={"code": METHOD_NOT_FOUND, "message": "Mission Control does not take this request."})
            yield _declined(method, params)

    def _from_event(self, name: str, payload: Message) -> Approval | Question | Notice:
        respond = partial(self._gateway.tell_in_session, f"{name}.respond", request_id=payload.get("request_id"))
        asked: Approval | Question
        if name == "approval":
            decision: list[bool] = []
            self._decisions.append(decision)
            asked = _approval(payload, partial(self._decide_in_order, decision))
        elif name == "clarify" and payload.get("question"):
            asked = _question(payload, lambda answer: respond(answer=_answer_text(payload, answer) or ""))
        else:
            # The gateway reads an answer that has no value as an empty one.
            respond()
            return _declined(name, payload)
        self._by_event.append(asked.id)
        return asked

    def _decide_in_order(self, decision: list[bool], allow: bool) -> None:
        """An answer to the older gateway names no request and goes to the oldest, so it waits for those before it."""
        decision.append(allow)
        while self._decisions and self._decisions[0]:
            choice = "once" if self._decisions.popleft()[0] else "deny"
            self._gateway.tell_in_session("approval.respond", choice=choice)


def _questions_in(params: Message) -> list[Message]:
    """Empty unless each can be shown. Some versions send one question on its own."""
    asked = params.get("questions", [params])
    is_readable = isinstance(asked, list) and all(isinstance(one, dict) and one.get("question") for one in asked)
    return asked if is_readable else []


def _approval(asked: Message, respond: Any) -> Approval:
    return Approval(asked.get("description") or "command", asked.get("command") or "", respond, language="bash")


def _question(asked: Message, respond: Any) -> Question:
    choices = tuple(map(str, asked.get("choices") or ()))
    return Question(str(asked["question"]), choices, respond, multiple=bool(choices and asked.get("multi_select")))


def _answer_text(asked: Message, answer: tuple[str, ...]) -> str | None:
    if not answer:
        return None
    return json.dumps(answer, ensure_ascii=False) if asked.get("multi_select") else answer[0]


def _declined(name: str, asked: Message) -> Notice:
    if name in ("sudo", "secret"):
        wanted = asked.get("env_var") or ("your sudo password" if name == "sudo" else "a secret")
        return Notice(f"Hermes asked for {wanted}. Mission Control takes no secrets; use a terminal for that.")
    return Notice(f"Hermes made a request that Mission Control does not understand ({name}), so it was declined.")
