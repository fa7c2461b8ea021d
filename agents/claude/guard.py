"""Holds Claude Code's tools to a turn's terms, and says which of its requests need no answer from the operator.

Its sandbox covers only commands, and the operator's own settings can allow any tool. So a confined turn registers a
hook, through which Claude Code asks us about each call before it looks at those settings.
"""

import re
from pathlib import Path

from agents.claude import home
from agents.events import TurnSpec
from agents.permissions import Network
from agents.settings_files import texts_in
from core.confinement.rules import Access, real
from core.processes.child import Message

SETTINGS_REQUEST = "settings"
LEAVES_SANDBOX = "dangerouslyDisableSandbox"

_ACCESS_NEEDED = {
    "Read": Access.READ,
    "Grep": Access.READ,
    "Glob": Access.READ,
    "Edit": Access.WRITE,
    "Write": Access.WRITE,
    "NotebookEdit": Access.WRITE,
}
# In its config folder, the conversations with their memory, and the plans.
_OWN_NOTES = ("projects", "plans")
# Why Claude Code asks, where the cause is only that it cannot tell what a call will touch. A rule or a hook of the
# operator's, and a check such as that for `rm -rf *`, have other names.
_MERE_DOUBT = (None, "other", "subcommandResults", "workingDir")
_RULE_ABOUT_COMMANDS = re.compile(r"Bash(?:\((.*)\))?", re.DOTALL)


class Guard:
    def __init__(self, spec: TurnSpec, *, is_in_our_confinement: bool) -> None:
        self._spec = spec
        self._is_in_our_confinement = is_in_our_confinement
        # Its settings as they really are, since the operator's or their company's add to ours.
        self._settings: Message = {}

    def opening_requests(self) -> dict[str, Message]:
        """By their ids."""
        if not self._spec.confinement:
            return {}
        hook = {"matcher": "|".join(["Bash", *_ACCESS_NEEDED]), "hookCallbackIds": ["guard"]}
        return {
            "hooks": {"subtype": "initialize", "hooks": {"PreToolUse": [hook]}},
            SETTINGS_REQUEST: {"subtype": "get_settings"},
        }

    def note_settings(self, answer: Message) -> None:
        self._settings = answer.get("effective") or {}

    def answer_hook(self, call: Message) -> Message:
        """An empty answer leaves the call to Claude Code's usual rules. It reads the disk."""
        tool, arguments = call.get("tool_name", ""), call.get("tool_input") or {}
        if tool == "Bash" and arguments.get(LEAVES_SANDBOX) and not self._is_in_our_confinement:
            return _decision("ask", "The command would not be confined.")
        if tool in _ACCESS_NEEDED and not self._may_reach(tool, path := self._path_in(arguments)):
            return _decision("deny", f"Permission denied: '{path}'. This run is confined, and cannot reach that.")
        return {}

    def needs_no_answer(self, request: Message) -> bool:
        """It reads the disk."""
        if self._spec.yolo:
            # Claude Code refuses its skip-permissions flag when run as root, so we approve each request instead.
            return True
        is_by_rule = request.get("matched_ask_rule") or request.get("decision_reason_type") not in _MERE_DOUBT
        if is_by_rule or not self._spec.trusts_confinement:
            return False
        match request.get("tool_name"), request.get("input", {}):
            case "Bash", arguments:
                return self._stays_confined(arguments) and not self._may_match_a_rule(arguments)
            case "WebFetch" | "WebSearch", _:
                return self._spec.network is Network.ANY
            case ("Read" | "Edit" | "Write" | "NotebookEdit") as tool, arguments:
                return self._may_reach(tool, self._path_in(arguments))
        return False

    def _stays_confined(self, arguments: Message) -> bool:
        if self._is_in_our_confinement:
            # Our confinement leaves the network open, so the only way to ask about it is to ask about the command.
            return self._spec.network is not Network.ASK
        sandbox = self._settings.get("sandbox", {})
        may_be_excluded = _mentions_any(arguments, texts_in(sandbox.get("excludedCommands")))
        return sandbox.get("enabled") is True and not (may_be_excluded or arguments.get(LEAVES_SANDBOX))

    def _may_match_a_rule(self, arguments: Message) -> bool:
        """For a line of several commands, Claude Code does not say that a rule of the operator's made it ask."""
        permissions = self._settings.get("permissions", {})
        rules = [*texts_in(permissions.get("ask")), *texts_in(permissions.get("deny"))]
        about_commands = [found[1] or "" for found in map(_RULE_ABOUT_COMMANDS.fullmatch, rules) if found]
        return _mentions_any(arguments, about_commands)

    def _path_in(self, arguments: Message) -> Path:
        named = str(arguments.get("file_path") or arguments.get("notebook_path") or arguments.get("path") or "")
        if named == "~" or named.startswith("~/"):
            named = str(Path.home()) + named[1:]
        return real(self._spec.workspace / named)

    def _may_reach(self, tool: str, path: Path) -> bool:
        assert self._spec.confinement
        is_its_own = any(path.is_relative_to(real(home.config_folder() / name)) for name in _OWN_NOTES)
        return is_its_own or self._spec.confinement.access_to(path) >= _ACCESS_NEEDED[tool]


def _mentions_any(arguments: Message, patterns: list[str]) -> bool:
    """Whether the command holds the words that one of these patterns, such as `git push:*`, starts with."""
    command = " ".join(str(arguments.get("command")).split())
    return any(pattern.partition("*")[0].strip(": ") in command for pattern in patterns)


def _decision(decision: str, reason: str) -> Message:
    fields = {"hookEventName": "PreToolUse", "permissionDecision": decision, "permissionDecisionReason": reason}
    return {"hookSpecificOutput": fields}
