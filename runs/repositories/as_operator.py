"""Runs git as the operator would in a terminal: with their identity, hooks, signing and logins."""

from collections.abc import Mapping
from pathlib import Path

from core.errors import Conflict
from core.processes.child import ChildFailed, run
from core.redaction import redact, strip_controls

# A hook may run tests, and a push may upload large files.
SECONDS = 600
MOST_SAID = 1500


class GitRefused(Conflict):
    def __init__(self, said: str) -> None:
        self.said = redact(strip_controls(said)).strip()[-MOST_SAID:]
        super().__init__(f"git said: {self.said}" if self.said else "git, or one of its hooks, refused.")


async def git_as_operator(*arguments: str | Path, cwd: Path, env: Mapping[str, str] | None = None) -> str:
    """Gives all that it printed."""
    try:
        # Nobody could answer a question for a password.
        ended = await run(
            ["git", *arguments], seconds=SECONDS, cwd=cwd, env={"GIT_TERMINAL_PROMPT": "0", **(env or {})}
        )
    except ChildFailed as failure:
        raise GitRefused(str(failure)) from None
    said = f"{ended.stdout}{ended.stderr}"
    if ended.exit_code is None:
        raise GitRefused(f"{said}\n[It was stopped after {SECONDS // 60} minutes.]")
    if ended.exit_code != 0:
        raise GitRefused(said)
    return said
