"""Starts turns, and finds the ones that are under way. Call all of it on the server's loop."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any
from uuid import UUID

from agents.drivers import driver_of
from agents.events import TurnSpec
from agents.failures import Interrupted, Stopped
from chat.models import Conversation, Entry, Turn
from chat.rules import Allowance
from chat.turns import records, wire
from chat.turns.answers import Response
from chat.turns.live import LiveTurn, Observer
from chat.turns.seats import seat_take
from core import background, live
from core.errors import Busy, InvalidPayload, NotFound, Refusal, WrongState
from core.jobs import Jobs
from core.redaction import hide_our_tokens

_SHOWN_OPTIONS = ("model", "provider", "toolsets", "yolo")

TURNS = Jobs[LiveTurn](recover=lambda: background.in_database(records.turns_recover))
_starting = asyncio.Lock()


async def turn_start(
    *,
    conversation: Conversation,
    spec: TurnSpec,
    observe: Observer | None = None,
    has_seat: bool = False,
    allowance: Allowance | None = None,
) -> LiveTurn:
    """Start a turn. The conversation, which need not be saved yet, supplies the rest of `spec`."""
    driver = driver_of(conversation.agent)
    await driver.require_program()
    if not await asyncio.to_thread(Path(conversation.workspace).is_dir):
        raise InvalidPayload.for_fields({"workspace": "The working folder is gone; start a fresh conversation."})
    lacks_skill = bool(spec.skill) and not await asyncio.to_thread(driver.has_skill, spec.skill)
    async with _starting:
        _require_idle(conversation)
        with ExitStack() as held:
            if not has_seat:
                held.callback(seat_take().give_up)
            full_spec = await background.in_database(spec_in_conversation, spec, conversation)
            options = {name: value for name in _SHOWN_OPTIONS if (value := getattr(full_spec, name))}
            turn = Turn(
                conversation=conversation,
                session_id=conversation.session_id,
                prompt=full_spec.prompt,
                images=[image.stem for image in spec.images],
                options={**options, "fresh": not conversation.session_id},
            )
            first = await background.in_database(records.turn_begin, turn)
            full_spec = replace(full_spec, skill="" if lacks_skill else spec.skill)
            started = LiveTurn(turn, first, driver, full_spec, observe, allowance or Allowance())
            TURNS.start(turn.id, _see_through(started), started)
            release = held.pop_all().close
    started.finished.add_done_callback(lambda _: release())
    if lacks_skill:
        started.journal.add(*wire.info("notice", f"{driver.agent.name} has no {spec.skill} skill; going on without."))
    live.changes.ring()
    return started


@asynccontextmanager
async def turn_owned(**arguments: Any) -> AsyncIterator[LiveTurn]:
    """Start a turn, as `turn_start` does, that is over once the block is left. It is stopped if need be."""
    starting = background.spawn(turn_start(**arguments))

    async def abandon() -> None:
        with suppress(Refusal):
            await turn_stop(turn_id=(await starting).turn.id)

    try:
        yield await asyncio.shield(starting)
    finally:
        await background.uninterrupted(abandon())


def under_way() -> list[LiveTurn]:
    """Safe from any thread."""
    return [turn for turn in TURNS.states().values() if not turn.journal.entries[-1].is_last]


def waiting_requests(conversation_id: UUID) -> list[wire.Data]:
    """The approvals and questions that wait in a conversation, as the stream gave them. Safe from any thread."""
    turns = [turn for turn in under_way() if turn.turn.conversation_id == conversation_id]
    return [wire.request_info(request) for turn in turns for request in list(turn.requests.values())]


async def turn_stop(*, turn_id: UUID) -> None:
    """Returns once the turn has ended. Stopping one that is over does no harm."""
    if turn := await _find(turn_id):
        turn.stop(Stopped())
        await asyncio.shield(turn.finished)


async def turn_answer(*, turn_id: UUID, response: Response) -> None:
    if (turn := await _find(turn_id)) is None:
        raise WrongState("That reply is over, and waits for no answer.")
    await turn.answer(response)


async def turn_follow(*, turn_id: UUID, after: int = 0) -> AsyncIterator[list[Entry]]:
    """Raises at once for an unknown turn; otherwise gives its entries above `after`, to its end."""
    if turn := await _find(turn_id):
        return turn.journal.follow(after)

    async def stored() -> AsyncIterator[list[Entry]]:
        yield await background.in_database(lambda: list(Entry.objects.filter(turn=turn_id, number__gt=after)))

    return stored()


async def _see_through(turn: LiveTurn) -> None:
    try:
        await asyncio.shield(turn.finished)
    except asyncio.CancelledError:
        turn.stop(Interrupted())
        await turn.finished
        raise
    await turn.journal.store_the_rest()


def spec_in_conversation(spec: TurnSpec, conversation: Conversation) -> TurnSpec:
    """`spec` with all that the conversation supplies. It reads the database."""
    if not conversation._state.adding:
        try:
            # Its last turn may have ended since it was read, and given it a session id or a cost.
            conversation.refresh_from_db()
        except Conversation.DoesNotExist:
            raise NotFound("That conversation has been deleted; start a fresh one.") from None
    persona = conversation.persona or {}
    last_prompt = conversation.turns.values_list("prompt", flat=True).last() if persona else ""
    has_forgotten = not conversation.session_id or TurnSpec(last_prompt or "").makes_forget
    instructions = persona.get("instructions") if has_forgotten else ""
    context = "" if conversation.session_id else conversation.context
    return replace(
        spec,
        **{name: getattr(spec, name) or value for name, value in persona.get("defaults", {}).items()},
        prompt=hide_our_tokens(spec.prompt),
        context=hide_our_tokens("\n\n".join(filter(None, (instructions, context, spec.context)))),
        workspace=Path(conversation.workspace),
        session_id=conversation.session_id,
        cost_before=conversation.running_total_usd,
        follows_chosen_model=conversation.turns.filter(options__has_key="model").exists(),
    )


async def _find(turn_id: UUID) -> LiveTurn | None:
    if turn_id not in TURNS and not await background.in_database(Turn.objects.filter(pk=turn_id).exists):
        raise NotFound("There is no turn with that id; the stream's first event gives it as turnId.")
    return TURNS.get(turn_id)


def _require_idle(conversation: Conversation) -> None:
    others = [turn.turn.conversation for turn in under_way()]
    session_id = conversation.session_id
    if conversation in others or (session_id and any(other.session_id == session_id for other in others)):
        raise Busy("This conversation is in the middle of a reply; wait for it, or stop it.")
