"""A tool call's input, in words."""

import json
from typing import Any

# These do not change what a command does.
_BESIDE_THE_POINT = {"description", "timeout"}


def is_plain_command(arguments: dict[str, Any]) -> bool:
    return arguments.keys() - _BESIDE_THE_POINT == {"command"}


def describe(arguments: dict[str, Any]) -> str:
    """The whole input: the command alone where that is all there is to it, and else a line for each argument."""
    if is_plain_command(arguments):
        return str(arguments["command"])
    return "\n".join(
        f"{name}: {value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)}"
        for name, value in arguments.items()
    )
