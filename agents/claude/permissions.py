"""Claude Code asks before it uses a tool, and its questions for the operator come the same way."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from agents.events import Approval, Question
from agents.processes.child import Message

NO_ANSWER = "The operator gave no answer."


def requests_for(message: Message, send: Callable[[Message], None], *, yolo: bool) -> Iterator[Approval | Question]:
    request = message["request"]
    tool, arguments = request.get("tool_name", ""), request.get("input", {})

    def reply(**response: Any) -> None:
        send({"type": "control_response", "response": {"request_id": message["request_id"], **response}})

    def decide(allow: bool, **extra: Any) -> None:
        allowed = {"behavior": "allow", "updatedInput": {**arguments, **extra}}
        denied = {"behavior": "deny", "message": "The operator did not allow this."}
        reply(subtype="success", response=allowed if allow else denied)

    if request.get("subtype") != "can_use_tool":
        reply(subtype="error", error="Mission Control does not take this request.")
    elif tool == "AskUserQuestion":
        yield from _questions(arguments["questions"], decide)
    elif yolo:
        # Its own flag for this is refused to root.
        decide(True)
    else:
        yield Approval(tool, describe(arguments), decide)


def describe(arguments: dict[str, Any]) -> str:
    """A tool's whole input: the command alone, where that is all there is to it."""
    if "command" in arguments and arguments.keys() <= {"command", "description", "timeout"}:
        return str(arguments["command"])
    return "\n".join(
        f"{name}: {value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)}"
        for name, value in arguments.items()
    )


def _questions(asked: list[Message], decide: Callable[..., None]) -> Iterator[Question]:
    choices = {item["question"]: tuple(option["label"] for option in item.get("options", ())) for item in asked}
    answers: dict[str, str | None] = {}

    def answer(question: str, text: str | None) -> None:
        answers[question] = text
        if len(answers) == len(choices):
            decide(any(answers.values()), answers={key: value or NO_ANSWER for key, value in answers.items()})

    for question, labels in choices.items():
        yield Question(question, labels, partial(answer, question))
