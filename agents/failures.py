"""How a turn ends when it does not end well."""

import re
from datetime import datetime

from agents.presentation import Presentation

_AUTH = re.compile(
    r"(?:HTTP|error|code|status)\W{0,3}401\b|unauthori[sz]ed|authentication[ _](?:error|failed)|failed to authenticate"
    r"|(?:invalid|incorrect)[ _](?:x-)?api[ _-]key|not logged in|please run /login|no usable credentials",
    re.IGNORECASE,
)
_HTTP_STATUS = re.compile(r"\b(?:HTTP|error|code|status|rejected)\W{0,3}(40[234]|429|5\d\d)\b", re.IGNORECASE)
_NO_CONNECTION = re.compile(
    r"connection (?:error|refused|reset)|unable to connect|ECONN|ENOTFOUND|EAI_AGAIN|ENETUNREACH|timed out",
    re.IGNORECASE,
)
_BUSY = (429, 503, 529)
_ADVICE = {
    402: "The model provider wants payment. Add credit to your account there, or choose another model.",
    403: "The model provider refused access. Check that your account may use this model, or choose another.",
    404: "The model provider does not know this model, or its address is wrong. Check both in the agent's settings.",
    429: "The model provider's usage limit was reached. Wait a while and try again, or choose another model.",
    500: "The model provider is having trouble. Try again in a few minutes, or choose another model.",
}
_UNREACHED = "The model provider could not be reached. Check your connection, and its address in the agent's settings."


class TurnFailure(Exception):
    code = "agent_failed"
    # A finer cause, for a page that can offer a way out.
    reason = ""


class Transient(TurnFailure):
    """Time will probably mend it, as it does a provider's fault or a lost connection."""


class ProviderBusy(Transient):
    """An overload or a usage limit."""

    def __init__(self, message: str, *, until: datetime | None = None) -> None:
        super().__init__(message)
        self.until = until


class BrokeOff(TurnFailure):
    """The program died or went silent, as it may when the computer sleeps. Another try may well work."""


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


class TimedOut(BrokeOff):
    code = "timeout"


class SlowStart(Transient):
    code = "timeout"


class Stopped(TurnFailure):
    code = "stopped"

    def __init__(self, message: str = "The reply was stopped.") -> None:
        super().__init__(message)


class Unanswered(Stopped):
    def __init__(self) -> None:
        super().__init__("The agent rests until you answer.")


class StoppedUnheard(Stopped):
    reason = "undelivered"

    def __init__(self, agent: Presentation) -> None:
        super().__init__(f"{agent.name} was stopped before its first word, so it has not kept your message.")


class BrokenReply(Transient):
    def __init__(self, agent: Presentation) -> None:
        super().__init__(
            f"The provider's reply broke off each time that {agent.name} asked for it. "
            "Check your connection and try again, or choose another model."
        )


class Interrupted(TurnFailure):
    code = "interrupted"

    def __init__(self) -> None:
        super().__init__("The server stopped during this reply.")


def failure_from(
    agent: Presentation, complaint: str | None, *, status: int | None = None, resets_at: datetime | None = None
) -> TurnFailure:
    """What an agent's own words for a failure amount to. `status` and `resets_at` are the provider's, where known."""
    complaint = (complaint or "").strip() or "it gave no reason."
    if status == 401 or _AUTH.search(complaint):
        return AuthFailed(agent)
    if not status and (found := _HTTP_STATUS.search(complaint)):
        status = int(found[1])
    if status and (advice := _ADVICE.get(min(status, 500))):
        message = f"{advice} {agent.name} said: {complaint}"
        if status in _BUSY:
            # A reset time that was heard earlier says nothing about an overload.
            return ProviderBusy(message, until=resets_at if status == 429 else None)
        return Transient(message) if status >= 500 else TurnFailure(message)
    if _NO_CONNECTION.search(complaint):
        return Transient(f"{_UNREACHED} {agent.name} said: {complaint}")
    return TurnFailure(f"{agent.name} failed: {complaint}")
