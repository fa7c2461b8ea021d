"""What each level amounts to for Claude Code, in the operator's words."""

from agents.claude import sandbox
from agents.permissions import NEVER_ASKS, Permissions

_CONFINED = "It edits files and runs commands without asking. It asks only if it needs more than it is given."
_IN_ITS_SANDBOX = (
    "It edits files and runs commands without asking. Those can write only where it works. "
    "Commands can read your other files. It asks before a command that needs more."
)
_WITHOUT_A_SANDBOX = (
    "It edits files where it works without asking. "
    "It cannot confine its commands on this computer, so it asks before most of them."
)
NETWORK_IS_OPEN = (
    "On this computer Claude Code cannot confine its own commands, so they can reach any site. "
    "If you choose to be asked, it asks before most commands instead."
)


def promises(*, confined: bool) -> dict[Permissions, str]:
    unconfined = _WITHOUT_A_SANDBOX if sandbox.why_unavailable() else _IN_ITS_SANDBOX
    return {
        Permissions.ASK: "It asks before it edits a file, and before most commands.",
        Permissions.EDITS: _CONFINED if confined else unconfined,
        Permissions.ALL: NEVER_ASKS,
    }
