"""The two protocols that the real agents speak to a model, and a plain one for the stand-ins."""

import json
import re
from itertools import chain
from uuid import uuid4

from tests.support.model.script import SUBTASK, Asked, Step

# Today's Hermes adds this to the first message in a home, so whichever test happened to run first would see it.
WELCOME = re.compile(r"\n\n\[System note: This is the user's very first message ever\.[^]]*\]")


def _text(content):
    if not isinstance(content, list):
        return content or ""
    return "\n".join(part.get("text") or _text(part.get("content")) for part in content)


def _asked(kind, body, tools, system):
    said = [message for message in body["messages"] if message["role"] != "developer" and message is not system]
    parts = [part for message in said if isinstance(message.get("content"), list) for part in message["content"]]
    images = sum(part["type"].startswith("image") for part in parts)
    messages = [(message["role"], WELCOME.sub("", _text(message.get("content")))) for message in said]
    return Asked(kind, body["model"], messages, tools, images, _text(system.get("content")), body.get("max_tokens"))


class OpenAI:
    """As Hermes uses it. Its side calls are known by their system prompts."""

    USAGE = {"prompt_tokens": 1000, "completion_tokens": 50, "total_tokens": 1050}
    SIDE_CALLS = {
        "strict judge": "judge",
        "descriptive title": "title",
        "name chat sessions": "title",
        "security review": "approval",
    }

    def read(self, body):
        system = body["messages"][0] if body["messages"][0]["role"] == "system" else {}
        tools = [tool["function"]["name"] for tool in body.get("tools") or ()]
        opening = "" if tools else _text(system.get("content"))[:400].lower()
        return _asked(
            next((k for words, k in self.SIDE_CALLS.items() if words in opening), "agent"), body, tools, system
        )

    def verdict(self, word):
        if callable(word):
            return Step(json.dumps({"verdict": "wait", "reason": "Judged wait", **word()}))
        wait = {"wait_for_seconds": 3} if word == "wait" else {}
        return Step(json.dumps({"verdict": word, "reason": f"Judged {word}", **wait}))

    def whole(self, step, body):
        message = {"role": "assistant", "content": step.text}
        return {
            "id": "1",
            "model": body["model"],
            "choices": [{"index": 0, "message": message, "finish_reason": "stop"}],
            **({"usage": self.USAGE} if self.read(body).kind == "judge" else {}),
        }

    def stream(self, step, body):
        def chunk(delta, reason=None, **extra):
            choices = [{"index": 0, "delta": delta, "finish_reason": reason}]
            return f"data: {json.dumps({'id': '1', 'model': body['model'], 'choices': choices, **extra})}\n\n"

        yield chunk({"role": "assistant"})
        if step.thought:
            yield chunk({"reasoning_content": step.thought})
        for word in step.words():
            yield chunk({"content": word})
        if step.cut:
            return
        if call := self._call(step, body):
            function = {"name": call[0], "arguments": json.dumps(call[1])}
            yield chunk({"tool_calls": [{"index": 0, "id": uuid4().hex, "type": "function", "function": function}]})
        yield chunk({}, "tool_calls" if call else "stop", usage=self.USAGE)
        yield "data: [DONE]\n\n"

    def _call(self, step, body):
        if step.question:
            asked = {"question": step.question, "choices": step.choices}
            (clarify,) = (tool["function"] for tool in body["tools"] if tool["function"]["name"] == "clarify")
            takes_a_list = "questions" in clarify["parameters"]["properties"]
            return "clarify", {"questions": [{**asked, "multi_select": step.multiple}]} if takes_a_list else asked
        if step.delegates:
            return "delegate_task", {"goal": SUBTASK}
        return ("terminal", {"command": step.shell}) if step.shell else step.tool


class Anthropic:
    """As Claude Code uses it. Its judge is the call whose answer must have an `ok` field."""

    def read(self, body):
        schema = ((body.get("output_config") or {}).get("format") or {}).get("schema") or {}
        kind = "judge" if "ok" in schema.get("properties", {}) else "agent"
        return _asked(kind, body, [tool["name"] for tool in body.get("tools") or ()], {"content": body.get("system")})

    def verdict(self, word):
        return Step(json.dumps({"ok": word == "done", "reason": f"Judged {word}"}))

    def whole(self, step, body):
        return {**self._message(body), "content": [{"type": "text", "text": step.text}], "stop_reason": "end_turn"}

    def stream(self, step, body):
        def event(name, **fields):
            return f"event: {name}\ndata: {json.dumps({'type': name, **fields})}\n\n"

        yield event("message_start", message=self._message(body))
        for index, (opening, deltas) in enumerate(self._blocks(step)):
            yield event("content_block_start", index=index, content_block=opening)
            for delta in deltas:
                yield event("content_block_delta", index=index, delta=delta)
            if step.cut:
                return
            yield event("content_block_stop", index=index)
        reason = "tool_use" if self._call(step) else "end_turn"
        yield event("message_delta", delta={"stop_reason": reason}, usage={"output_tokens": 50})
        yield event("message_stop")

    def _message(self, body):
        identity = {"id": f"msg_{uuid4().hex}", "type": "message", "role": "assistant", "model": body["model"]}
        return {**identity, "content": [], "stop_reason": None, "usage": {"input_tokens": 1000, "output_tokens": 50}}

    def _blocks(self, step):
        if step.thought:
            deltas = [
                {"type": "thinking_delta", "thinking": step.thought},
                {"type": "signature_delta", "signature": "x"},
            ]
            yield {"type": "thinking", "thinking": "", "signature": ""}, deltas
        if step.text:
            yield {"type": "text", "text": ""}, ({"type": "text_delta", "text": word} for word in step.words())
        if call := self._call(step):
            opening = {"type": "tool_use", "id": f"toolu_{uuid4().hex}", "name": call[0], "input": {}}
            yield opening, [{"type": "input_json_delta", "partial_json": json.dumps(call[1])}]

    def _call(self, step):
        if step.question:
            options = [{"label": choice, "description": f"About {choice}"} for choice in step.choices]
            asked = {"question": step.question, "header": "Choice", "options": options, "multiSelect": step.multiple}
            return "AskUserQuestion", {"questions": [asked]}
        if step.delegates:
            return "Agent", {"description": "Count", "prompt": SUBTASK, "subagent_type": "general-purpose"}
        return ("Bash", {"command": step.shell}) if step.shell else step.tool


class Plain:
    """One JSON object a line: the step itself, then its words."""

    FIELDS = ("thought", "shell", "question", "choices", "multiple", "tool", "quirk")

    def read(self, body):
        return Asked(**{name: value for name, value in body.items() if name != "stream"})

    def verdict(self, word):
        return Step(word)

    def stream(self, step, body):
        fields = {name: getattr(step, name) for name in self.FIELDS}
        yield from (f"{json.dumps(line)}\n" for line in chain([fields], step.words()))


BY_PATH = {"/v1/chat/completions": OpenAI(), "/v1/messages": Anthropic(), "/plain": Plain()}
