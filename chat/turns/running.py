"""Starts turns, and finds the ones that are under way. Call all of it on the server's loop."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import replace
from pathlib import Path
from uuid import UUID

from agents import background, live
from agents.drivers import DRIVERS
from agents.errors import Busy, InvalidPayload, NotFound, WrongState
from agents.events import TurnSpec
from agents.failures import Interrupted, Stopped
from agents.redaction import hide_our_tokens
from chat.models import Conversation, Entry, Turn
from chat.turns import records, wire
from chat.turns.live import LiveTurn, Observer

MOST_AT_ONCE = 8
_SHOWN_OPTIONS = ("model", "provider", "toolsets", "yolo")

_live: dict[UUID, LiveTurn] = {}
_starting = asyncio.Lock()


async def turn_start(*, conversation: Conversation, spec: TurnSpec, observe: Observer | None = None) -> LiveTurn:
    """Start a turn. The conversation, which need not be saved yet, supplies the rest of `spec`."""
    driver = DRIVERS[conversation.agent]
    driver.require_program()
    if not Path(conversation.workspace).is_dir():  # noqa: ASYNC240
        raise InvalidPayload.for_fields({"workspace": "The working folder is gone; start a fresh conversation."})
    lacks_skill = bool(spec.skill) and not await asyncio.to_thread(driver.has_skill, spec.skill)
    async with _starting:
        _require_room(conversation)
        context = "" if conversation.session_id else conversation.context
        full_spec = replace(
            spec,
            prompt=hide_our_tokens(spec.prompt),
            context=hide_our_tokens("\n\n".join(filter(None, (context, spec.context)))),
            workspace=Path(conversation.workspace),
            session_id=conversation.session_id,
            cost_before=conversation.cost_usd,
            skill="" if lacks_skill else spec.skill,
        )
        options = {name: value for name in _SHOWN_OPTIONS if (value := getattr(spec, name))}
        turn = Turn(
            conversation=conversation,
            session_id=conversation.session_id,
            prompt=full_spec.prompt,
            images=[image.stem for image in spec.images],
            options={**options, "fresh": not conversation.session_id},
        )
        first = await background.in_database(records.turn_begin, turn)
        started = _live[turn.id] = LiveTurn(turn, first, driver, full_spec, observe)
    started.finished.add_done_callback(lambda _: _live.pop(turn.id))
    if lacks_skill:
        started.journal.add(*wire.info("notice", f"{driver.agent.name} has no {spec.skill} skill; going on without."))
    # A moment later, so that the pages' refreshes do not hold up the first token.
    asyncio.get_running_loop().call_later(0.3, live.changes.ring)
    return started


def under_way() -> list[LiveTurn]:
    """Safe from any thread."""
    return [turn for turn in list(_live.values()) if not turn.journal.entries[-1].is_last]


async def turn_stop(*, turn_id: UUID) -> None:
    """Returns once the turn has ended. Stopping one that is over does no harm."""
    if turn := await _find(turn_id):
        turn.stop(Stopped())
        await asyncio.shield(turn.finished)


async def turn_answer(*, turn_id: UUID, request_id: str, allow: bool | None, text: str | None) -> None:
    if (turn := await _find(turn_id)) is None:
        raise WrongState("That turn is over, and waits for no answer.")
    turn.answer(request_id, allow=allow, text=text)


async def turn_follow(*, turn_id: UUID, after: int = 0) -> AsyncIterator[list[Entry]]:
    """Raises at once for an unknown turn; otherwise gives its entries above `after`, to its end."""
    if turn := await _find(turn_id):
        return turn.journal.follow(after)

    async def stored() -> AsyncIterator[list[Entry]]:
        yield await background.in_database(lambda: list(Entry.objects.filter(turn=turn_id, number__gt=after)))

    return stored()


async def turns_interrupt() -> None:
    turns = under_way()
    for turn in turns:
        turn.stop(Interrupted())
    await asyncio.gather(*(turn.finished for turn in turns))


async def _find(turn_id: UUID) -> LiveTurn | None:
    if turn_id not in _live and not await background.in_database(Turn.objects.filter(pk=turn_id).exists):
        raise NotFound("There is no turn with that id; the stream's first event gives it as turnId.")
    return _live.get(turn_id)


def _require_room(conversation: Conversation) -> None:
    others = [turn.turn.conversation for turn in under_way()]
    session_id = conversation.session_id
    if conversation in others or (session_id and any(other.session_id == session_id for other in others)):
        raise Busy("This conversation is in the middle of a turn; wait for it, or stop it.")
    if len(others) >= MOST_AT_ONCE:
        raise Busy(f"{MOST_AT_ONCE} turns are running already; wait for one, or stop it.")
