"""Claude Code asks before it uses a tool, and its questions for the operator come the same way."""

import asyncio
import re
from collections.abc import Callable
from typing import Any

from agents.arguments import describe
from agents.claude import tools
from agents.claude.guard import LEAVES_SANDBOX, Guard
from agents.events import Answer, Approval, Notice, Question, QuestionSet
from core.processes.child import Message

NETWORK_ACCESS = "SandboxNetworkAccess"
NO_ANSWER = "The operator gave no answer."


async def requests_for(
    message: Message, send: Callable[[Message], None], guard: Guard
) -> list[Approval | Question | Notice]:
    request = message["request"]
    kind, tool, arguments = request.get("subtype"), request.get("tool_name", ""), request.get("input", {})

    def reply(**response: Any) -> None:
        send({"type": "control_response", "response": {"request_id": message["request_id"], **response}})

    def decide(allow: bool, **extra: Any) -> None:
        allowed = {"behavior": "allow", "updatedInput": {**arguments, **extra}}
        denied = {"behavior": "deny", "message": tools.DENIAL}
        reply(subtype="success", response=allowed if allow else denied)

    if kind == "hook_callback":
        reply(subtype="success", response=await asyncio.to_thread(guard.answer_hook, arguments))
        return []
    if kind != "can_use_tool" or (tool == "AskUserQuestion" and not arguments.get("questions")):
        reply(subtype="error", error="Mission Control does not take this request.")
        unknown = f"Claude Code made a request that Mission Control does not understand ({tool or kind})"
        return [Notice(f"{unknown}, so it was declined.")]
    if tool == "AskUserQuestion":
        return [*_questions(arguments["questions"], decide)]
    if await asyncio.to_thread(guard.needs_no_answer, request):
        decide(True)
        return []
    diff = await asyncio.to_thread(tools.proposed_diff, tool, arguments)
    path = arguments["file_path"] if diff else ""
    language = tools.language_of(tool, arguments)
    covers, why = _covered_by_always(tool, arguments), _why_it_asks(tool, arguments)
    return [Approval(tool, describe(arguments), decide, language, diff, path, covers, why)]


def _why_it_asks(tool: str, arguments: Message) -> str:
    if tool == NETWORK_ACCESS:
        return (
            f"A command that Claude Code ran wants to reach {arguments.get('host')}. "
            "That site is not among those that it may reach without asking."
        )
    if tool == "Bash" and arguments.get(LEAVES_SANDBOX):
        return (
            "Claude Code wants to run this command unconfined. It could then read, change and send whatever you can."
        )
    return ""


def _covered_by_always(tool: str, arguments: Message) -> str:
    """Some inputs never come twice, so a rule for exactly that input would be of no use."""
    match tool, arguments:
        case "Edit" | "Write" | "Read", {"file_path": str(path)}:
            return f"the file {path}"
        case "WebFetch", {"url": str(url)} if site := re.match(r"https?://[\w.:-]+(?=/|\Z)", url):
            return f"any page of {site[0]}"
        case "WebSearch", _:
            return "any search"
        case _, {"host": str(host)} if tool == NETWORK_ACCESS:
            return f"the site {host}"
    return ""


def _questions(asked: list[Message], decide: Callable[..., None]) -> list[Question]:
    def answer_all(answers: list[Answer]) -> None:
        texts = {item["question"]: ", ".join(one) or NO_ANSWER for item, one in zip(asked, answers, strict=True)}
        decide(any(answers), answers=texts)

    together = QuestionSet(len(asked), answer_all)
    return [
        Question(
            item["question"],
            tuple(option["label"] for option in item.get("options", ())),
            together.respond_to(index),
            descriptions=tuple(option.get("description", "") for option in item.get("options", ())),
            multiple=bool(item.get("multiSelect")),
        )
        for index, item in enumerate(asked)
    ]
