"""What each level amounts to for Claude Code, in the operator's words."""

from agents.claude import sandbox
from agents.permissions import NEVER_ASKS, Permissions

_CONFINED = "It edits files and runs commands without asking. It asks only if it needs more than it is given."
_IN_ITS_SANDBOX = (
    "It edits files and runs commands without asking, in its own sandbox, which can write only where it works. "
    "Commands can read your other files. It asks before it leaves the sandbox."
)
_WITHOUT_A_SANDBOX = (
    "It edits files where it works without asking. This computer lacks its sandbox, so it asks before most commands."
)
NETWORK_IS_OPEN = (
    "This computer lacks Claude Code's sandbox, so its commands can reach any site. "
    "If you choose to be asked, it asks before most commands instead."
)


def promises(*, confined: bool) -> dict[Permissions, str]:
    unconfined = _WITHOUT_A_SANDBOX if sandbox.why_unavailable() else _IN_ITS_SANDBOX
    return {
        Permissions.ASK: "It asks before it edits a file, and before most commands.",
        Permissions.EDITS: _CONFINED if confined else unconfined,
        Permissions.ALL: NEVER_ASKS,
    }
