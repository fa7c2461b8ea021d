"""How a turn ends when it does not end well."""

import re

from agents.presentation import Presentation

_AUTH = re.compile(
    r"(?:HTTP|error|code|status)\W{0,3}401\b|unauthori[sz]ed|authentication[ _](?:error|failed)|failed to authenticate"
    r"|(?:invalid|incorrect)[ _](?:x-)?api[ _-]key|not logged in|please run /login|no usable credentials",
    re.IGNORECASE,
)


class TurnFailure(Exception):
    code = "agent_failed"
    # A finer cause, for a page that can offer a way out.
    reason = ""


class AuthFailed(TurnFailure):
    code = "auth_failed"

    def __init__(self, agent: Presentation) -> None:
        super().__init__(
            f"The model provider did not accept {agent.name}'s login. "
            f"Run `{agent.login_command}` in a terminal, then try again."
        )


class UnknownSession(TurnFailure):
    reason = "unknown_session"

    def __init__(self, agent: Presentation) -> None:
        super().__init__(f"{agent.name} no longer knows this conversation. Start a fresh one.")


class CostCapReached(TurnFailure):
    code = "stopped"

    def __init__(self) -> None:
        super().__init__("The cost cap was reached.")


class TimedOut(TurnFailure):
    code = "timeout"


class Stopped(TurnFailure):
    code = "stopped"

    def __init__(self) -> None:
        super().__init__("The turn was stopped.")


class Interrupted(TurnFailure):
    code = "interrupted"

    def __init__(self) -> None:
        super().__init__("The server stopped during this turn.")


def failure_from(agent: Presentation, complaint: str) -> TurnFailure:
    """What an agent's own words for a failure amount to."""
    if _AUTH.search(complaint):
        return AuthFailed(agent)
    return TurnFailure(f"{agent.name} failed: {complaint.strip() or 'it gave no reason.'}")
