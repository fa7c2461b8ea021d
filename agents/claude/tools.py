"""Claude Code's tool calls as our events."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from agents import edits
from agents.arguments import describe, is_plain_command
from agents.events import Tool
from core.redaction import mask_keys_in_code

LARGEST_COMPARED = 2**18
# Our answer to a request that is denied, which comes back as the call's output.
DENIAL = "The operator did not allow this."

Arguments = dict[str, Any]


def started(call_id: str, name: str, arguments: Arguments, *, parent_id: str = "") -> Tool:
    call = Tool(call_id, name, describe(arguments), language=language_of(name, arguments), parent_id=parent_id)
    match name, arguments:
        case "Agent" | "Task", {"prompt": str(task)}:
            return replace(call, detail=task)
        case "AskUserQuestion", {"questions": [{"question": str(question)}]}:
            return replace(call, detail=question)
    diff = _diff_of_input(name, arguments)
    return replace(call, detail=arguments["file_path"], diff=diff) if diff else call


def ended(call: Tool, *, output: str, failed: bool, details: object) -> Tool:
    """`details` has the hunks of an edit as it was really made."""
    hunks = details.get("structuredPatch") if isinstance(details, dict) else None
    if call.diff and not failed:
        return replace(call, output="", diff="\n".join(map(_hunk, hunks or ())) or call.diff)
    return replace(call, output=output, failed=failed, denied=failed and output == DENIAL)


def language_of(name: str, arguments: Arguments) -> str:
    return "bash" if name == "Bash" and is_plain_command(arguments) else ""


def proposed_diff(name: str, arguments: Arguments) -> str:
    """What an edit would do to the file as it is now, or nothing for another tool. It reads the disk."""
    if not (of_input := _diff_of_input(name, arguments)):
        return ""
    if not (path := Path(arguments["file_path"])).is_absolute():
        return ""
    with suppress(OSError, ValueError):
        if name == "Write" and not path.exists():
            return of_input
        if path.is_file() and path.stat().st_size <= LARGEST_COMPARED:
            before = path.read_bytes().decode()
            if name == "Write":
                after = arguments["content"]
            else:
                after = before.replace(
                    arguments["old_string"], arguments["new_string"], -1 if arguments.get("replace_all") else 1
                )
            # What the agent would add stays exact. The other lines come from the operator's file, and may hold keys.
            lines = edits.diff_of(before, after).split("\n")
            return "\n".join(line if line.startswith("+") else mask_keys_in_code(line) for line in lines)
    # A diff that left out what is overwritten would mislead, so the whole input is shown in its place.
    return "" if name == "Write" or arguments.get("replace_all") else of_input


def _diff_of_input(name: str, arguments: Arguments) -> str:
    match name, arguments:
        case "Edit", {"file_path": str(), "old_string": str(old), "new_string": str(new)}:
            return edits.diff_of(old, new)
        case "Write", {"file_path": str(), "content": str(content)}:
            return edits.diff_of("", content)
    return ""


def _hunk(hunk: dict[str, Any]) -> str:
    header = "@@ -{oldStart},{oldLines} +{newStart},{newLines} @@".format_map(hunk)
    return "\n".join([header, *hunk["lines"]])
