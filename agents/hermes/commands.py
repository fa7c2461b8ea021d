"""Slash commands in the operator's messages. Hermes would hand them to the model as text."""

from contextlib import suppress

from agents.events import Notice
from agents.failures import TurnFailure
from agents.hermes.gateway import Gateway, GatewayRefused

CLEARING = ("clear", "new", "reset")
COMPACTING = ("compact", "compress")


class OnlyInTerminal(TurnFailure):
    def __init__(self, command: str) -> None:
        super().__init__(
            f"Hermes's /{command} cannot be run from here in that form, so nothing was sent. Use a terminal."
        )


async def is_known(gateway: Gateway, command: str) -> bool:
    """A message may well open with a path, such as /tmp, so only Hermes can tell."""
    with suppress(GatewayRefused):
        await gateway.call("command.resolve", name=command)
        return True
    return False


async def compact(gateway: Gateway, focus: str) -> Notice:
    result = await gateway.call_in_session("session.compress", focus_topic=focus)
    outcome = (result.get("summary") or {}).get("headline") or result.get("message") or "It is done"
    return Notice(f"Hermes ran /compact. {outcome.rstrip('.')}.")
