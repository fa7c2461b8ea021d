"""Hermes's tool calls as our events."""

import json
import re
from dataclasses import replace
from itertools import takewhile
from typing import Any

from agents import edits
from agents.arguments import describe, is_plain_command
from agents.events import Tool
from core.redaction import strip_controls

DELEGATE = "delegate_task"
_DENIED = re.compile(r"BLOCKED: (?:User denied|[\w ]+ denied by user)")
_CUT_SHORT = "\\ Hermes replaced the file, and reports only this much of the change. The whole new text follows."
_NOT_COMPARED = "\\ This replaced whatever the file held, which Hermes does not report. The whole new text follows."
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
    if call.name == "write_file" and not failed:
        return replace(call, output="", diff=_diff_of_write(call.diff, drawn_diff))
    if call.diff and not failed:
        made = str(fields.get("diff") or "")
        # The call names its file already, so the diff's own header is needed only where there are several.
        hunks = made[made.find("\n@@ ") + 1 :] if made.count("\n+++ ") == 1 else made
        return replace(call, output="", diff=hunks or call.diff)
    said = [text for text in (fields.get("output"), fields.get("error")) if isinstance(text, str)]
    output = "\n".join(filter(None, said)) if said else json.dumps(result, ensure_ascii=False)
    denied = failed and bool(_DENIED.match(output))
    return replace(call, output=output, failed=failed, denied=denied)


def _diff_of_write(new_text: str, drawn_diff: str) -> str:
    """`new_text` is a diff from nothing, which is the truth only for a new file."""
    _, start, rest = strip_controls(drawn_diff).partition("@@ ")
    if not start:
        return f"{_NOT_COMPARED}\n{new_text}"
    lines = (start + rest).split("\n")
    # Where Hermes cuts a diff short, it says so in a line of another form.
    hunks = list(takewhile(lambda line: line[:1] in " +-@\\", lines))
    if hunks == lines:
        return "\n".join(hunks)
    is_new_file = rest.startswith("-0,0 ")
    return new_text if is_new_file else "\n".join([*hunks, _CUT_SHORT, new_text])
