"""Hermes's tool calls as our events."""

import json
from dataclasses import replace
from typing import Any

from agents import edits
from agents.arguments import describe, is_plain_command
from agents.events import Tool
from core.redaction import strip_controls

DELEGATE = "delegate_task"
_COMPLAINTS = ("Error executing tool", "[Tool execution")


def started(call_id: str, name: str, arguments: dict[str, Any], *, parent_id: str = "") -> Tool:
    call = Tool(call_id, name, describe(arguments), parent_id=parent_id)
    match name, arguments:
        case "terminal", _ if is_plain_command(arguments):
            return replace(call, language="bash")
        case "execute_code", {"code": str(code)}:
            return replace(call, detail=code, language="python")
        case "patch", {"path": str(path), "old_string": str(old), "new_string": str(new)} if (
            arguments.get("mode") != "patch"
        ):
            return replace(call, detail=path, diff=edits.diff_of(old, new))
        case "patch", {"patch": str(patch)}:
            paths = (line.partition(": ")[2] for line in patch.split("\n") if line.startswith("*** "))
            return replace(call, detail=", ".join(filter(None, paths)), diff=patch)
        case "clarify", {"question": str(question)} | {"questions": [{"question": str(question)}]}:
            return replace(call, detail=question)
        case "write_file", {"path": str(path), "content": str(content)}:
            return replace(call, detail=path, diff=edits.diff_of("", content))
    return call


def ended(call: Tool, result: object, *, drawn_diff: str = "") -> Tool:
    """`drawn_diff` is what Hermes would print in a terminal. It alone shows what a whole new text replaced."""
    fields = result if isinstance(result, dict) else {"output": result}
    # Hermes words a call that crashed or was cancelled as plain text, where an edit's own result is always JSON.
    is_complaint = isinstance(result, str) and (bool(call.diff) or result.startswith(_COMPLAINTS))
    failed = bool(is_complaint or fields.get("error") or fields.get("exit_code"))
    if call.diff and not failed:
        made = str(fields.get("diff") or "")
        # The call names its file already, so the diff's own header is needed only where there are several.
        hunks = made[made.find("\n@@ ") + 1 :] if made.count("\n+++ ") == 1 else made
        return replace(call, output="", diff=hunks or _hunks_in(drawn_diff) or call.diff)
    said = [text for text in (fields.get("output"), fields.get("error")) if isinstance(text, str)]
    output = "\n".join(filter(None, said)) if said else json.dumps(result, ensure_ascii=False)
    return replace(call, output=output, failed=failed)


def _hunks_in(drawn_diff: str) -> str:
    """Empty where Hermes has cut the diff short, which it says in a line of another form."""
    _, start, rest = strip_controls(drawn_diff).partition("@@ ")
    hunks = start + rest
    return hunks if all(line[:1] in " +-@\\" for line in hunks.split("\n")) else ""
