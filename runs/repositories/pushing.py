"""Pushes a branch with the operator's own git. It never forces."""

import asyncio
import re

from core.errors import Conflict
from core.redaction import strip_controls
from runs.repositories.as_operator import GitRefused, git_as_operator
from runs.repositories.branch import Branch

_LINK = re.compile(r"^remote:.*?(https?://[^\s<>\"']+)", re.MULTILINE)
# What git's refusal may hold, and what that means. The first that fits counts.
_CAUSES = {
    r"\[rejected\]": (
        "{remote} has commits on {branch} that yours lacks, and Mission Control never forces a push. "
        "Pull them into the branch, then push again."
    ),
    r"\[remote rejected\]": "{remote} does not allow this push, perhaps because the branch is protected.",
    r"Authentication failed|could not read (?:Username|Password)|Permission denied|Permission to|error: 40[13]": (
        "{remote} did not let you in. Push once in a terminal, so that git has your login, then try again."
    ),
    r"Host key verification failed": "Your ssh does not know {remote} yet. Push once in a terminal, then try again.",
    r"Could not resolve|unable to access|Could not read from remote|Connection (?:refused|timed out)": (
        "{remote} could not be reached. Check the connection and its address, then try again."
    ),
}


async def push(branch: Branch, remote: str) -> str:
    """Gives the link that the remote printed, such as one for a pull request."""
    has_upstream = await asyncio.to_thread(branch.repository.setting, f"branch.{branch.name}.merge")
    options = ["--no-follow-tags"] if has_upstream else ["--no-follow-tags", "--set-upstream"]
    try:
        # Spelt out, so that no setting can add a force or another branch to it.
        said = await git_as_operator(
            "push", *options, "--", remote, f"{branch.ref}:{branch.ref}", cwd=branch.repository.top
        )
    except GitRefused as refusal:
        cause = next((words for sign, words in _CAUSES.items() if re.search(sign, refusal.said)), "")
        words = cause.format(remote=remote, branch=branch.name)
        without_hints = "\n".join(row for row in refusal.said.splitlines() if not row.startswith("hint:"))
        raise Conflict(" ".join(filter(None, ("Nothing was pushed.", words, f"git said: {without_hints}")))) from None
    found = _LINK.search(strip_controls(said))
    return found[1] if found else ""
