"""Starts turns, and finds the ones that are under way. Call all of it on the server's loop."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from pathlib import Path
from uuid import UUID

from agents.drivers import DRIVERS
from agents.events import TurnSpec
from agents.failures import Interrupted, Stopped
from chat.models import Conversation, Entry, Turn
from chat.turns import records, wire
from chat.turns.live import LiveTurn, Observer
from core import background, live
from core.errors import Busy, InvalidPayload, NotFound, Refusal, WrongState
from core.redaction import hide_our_tokens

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
        require_room(conversation)
        follows_chosen_model = False
        if not conversation._state.adding:
            # Its last turn may have ended since it was read.
            await background.in_database(_read_again, conversation)
            follows_chosen_model = await background.in_database(
                conversation.turns.filter(options__has_key="model").exists
            )
        context = "" if conversation.session_id else conversation.context
        full_spec = replace(
            spec,
            prompt=hide_our_tokens(spec.prompt),
            context=hide_our_tokens("\n\n".join(filter(None, (context, spec.context)))),
            workspace=Path(conversation.workspace),
            session_id=conversation.session_id,
            cost_before=conversation.running_total_usd,
            follows_chosen_model=follows_chosen_model,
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
    background.spawn(_forget_once_stored(started))
    if lacks_skill:
        started.journal.add(*wire.info("notice", f"{driver.agent.name} has no {spec.skill} skill; going on without."))
    # A moment later, so that the pages' refreshes do not hold up the first token.
    asyncio.get_running_loop().call_later(0.3, live.changes.ring)
    return started


@asynccontextmanager
async def turn_owned(*, conversation: Conversation, spec: TurnSpec, observe: Observer) -> AsyncIterator[LiveTurn]:
    """Start a turn that is over, stopped if need be, once the block is left."""
    starting = background.spawn(turn_start(conversation=conversation, spec=spec, observe=observe))

    async def abandon() -> None:
        with suppress(Refusal):
            await turn_stop(turn_id=(await starting).turn.id)

    try:
        yield await asyncio.shield(starting)
    finally:
        await background.uninterrupted(abandon())


def under_way() -> list[LiveTurn]:
    """Safe from any thread."""
    return [turn for turn in list(_live.values()) if not turn.journal.entries[-1].is_last]


def waiting_requests(conversation_id: UUID) -> list[wire.Data]:
    """The approvals and questions that wait in a conversation, as the stream gave them. Safe from any thread."""
    turns = [turn for turn in under_way() if turn.turn.conversation_id == conversation_id]
    encoded = (wire.Wire().encode(request) for turn in turns for request, _ in list(turn.requests.values()))
    return [event[1] for event in encoded if event]


async def turn_stop(*, turn_id: UUID) -> None:
    """Returns once the turn has ended. Stopping one that is over does no harm."""
    if turn := await _find(turn_id):
        turn.stop(Stopped())
        await asyncio.shield(turn.finished)


async def turn_answer(
    *, turn_id: UUID, request_id: str, allow: bool | None, text: str | None, choices: Sequence[str] = ()
) -> None:
    if (turn := await _find(turn_id)) is None:
        raise WrongState("That turn is over, and waits for no answer.")
    turn.answer(request_id, allow=allow, text=text, choices=choices)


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


async def _forget_once_stored(turn: LiveTurn) -> None:
    await asyncio.shield(turn.finished)
    await turn.journal.store_the_rest()
    del _live[turn.turn.id]


def _read_again(conversation: Conversation) -> None:
    try:
        conversation.refresh_from_db()
    except Conversation.DoesNotExist:
        raise NotFound("That conversation has been deleted; start a fresh one.") from None


async def _find(turn_id: UUID) -> LiveTurn | None:
    if turn_id not in _live and not await background.in_database(Turn.objects.filter(pk=turn_id).exists):
        raise NotFound("There is no turn with that id; the stream's first event gives it as turnId.")
    return _live.get(turn_id)


def require_room(conversation: Conversation) -> None:
    others = [turn.turn.conversation for turn in under_way()]
    session_id = conversation.session_id
    if conversation in others or (session_id and any(other.session_id == session_id for other in others)):
        raise Busy("This conversation is in the middle of a turn; wait for it, or stop it.")
    if len(others) >= MOST_AT_ONCE:
        raise Busy(f"{MOST_AT_ONCE} turns are running already; wait for one, or stop it.")
