"""What a tool's edit does to a file, as a unified diff."""

from difflib import unified_diff
from itertools import islice


def diff_of(before: str, after: str) -> str:
    """The hunks alone: the tool call names the file."""
    lines = unified_diff(_lines(before), _lines(after), lineterm="")
    return "\n".join(islice(lines, 2, None))


def _lines(text: str) -> list[str]:
    # splitlines() would also break at form feeds and the like, and so hide them.
    return text.removesuffix("\n").split("\n") if text else []
