"""What a turn writes to the database."""

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from agents.events import Usage
from agents.failures import Interrupted, UnknownSession
from chat.models import Conversation, Entry, Turn
from chat.transcript import Transcript
from chat.turns import wire
from core import live


@transaction.atomic
def turn_begin(turn: Turn) -> Entry:
    conversation = turn.conversation
    conversation.updated_at = turn.started_at
    conversation.save(update_fields=None if conversation._state.adding else ["updated_at"])
    turn.save(force_insert=True)
    ids = {"turnId": str(turn.id), "conversationId": str(conversation.id)}
    name, data = wire.info("start", f"{conversation.presentation.name} is starting.", **ids)
    return Entry.objects.create(turn=turn, number=1, name=name, data=data)


@transaction.atomic
def entries_store(entries: list[Entry]) -> None:
    Entry.objects.bulk_create(entries)
    turn = entries[-1].turn
    if entries[-1].is_last:
        _turn_close(turn)
    # These change what waits for the operator.
    if any(entry.is_last or entry.data.get("kind") in ("approval", "question", "answered") for entry in entries):
        transaction.on_commit(live.changes.ring, robust=True)


@transaction.atomic
def session_note(turn: Turn, session_id: str) -> None:
    if session_id:
        Turn.objects.filter(pk=turn.pk).update(session_id=session_id)
    Conversation.objects.filter(pk=turn.conversation_id).update(session_id=session_id)


def turns_recover() -> None:
    """End the turns that a killed server left running."""
    for turn in Turn.objects.filter(state=Turn.State.RUNNING):
        name, data = wire.ending(Interrupted(), session_id=turn.session_id, usage=Usage())
        entries_store([Entry(turn=turn, number=turn.entries.count() + 1, name=name, data=data)])


def _turn_close(turn: Turn) -> None:
    transcript = Transcript().add(turn.entries.all())
    Turn.objects.filter(pk=turn.pk).update(
        state=transcript.error.get("code", Turn.State.DONE),
        reply=transcript.reply,
        details=transcript.details,
        ended_at=timezone.now(),
    )
    conversation = Conversation.objects.filter(pk=turn.conversation_id)
    conversation.update(
        cost_usd=F("cost_usd") + (transcript.usage.get("cost_usd") or 0),
        running_total_usd=turn.conversation.running_total_usd,
    )
    if turn.options.get("fresh") and transcript.error and not (transcript.reply or transcript.tools):
        # The agent may have kept nothing, so the next turn starts afresh, with the context.
        conversation.update(session_id="", running_total_usd=0)
    elif transcript.error.get("reason") == UnknownSession.reason and turn.conversation.turns.count() == 1:
        # The caller gave an id that this agent never had. We drop it, as it may belong to the other agent.
        conversation.update(session_id="", adopted=False)
        turn.conversation.turns.update(session_id="")
