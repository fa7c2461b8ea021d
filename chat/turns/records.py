"""What a turn writes to the database."""

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from agents.events import Usage
from agents.failures import Interrupted, UnknownSession
from chat.models import Conversation, Entry, Turn
from chat.transcript import Transcript
from chat.turns import wire


@transaction.atomic
def turn_begin(turn: Turn) -> Entry:
    conversation = turn.conversation
    conversation.updated_at = turn.started_at
    conversation.save()
    turn.save(force_insert=True)
    ids = {"turnId": str(turn.id), "conversationId": str(conversation.id)}
    name, data = wire.info("start", f"{conversation.presentation.name} is starting.", **ids)
    return Entry.objects.create(turn=turn, number=1, name=name, data=data)


@transaction.atomic
def entries_store(entries: list[Entry]) -> None:
    Entry.objects.bulk_create(entries)
    if entries[-1].is_last:
        _turn_close(entries[-1].turn)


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
    turn.state = transcript.error.get("code", Turn.State.DONE)
    turn.reply, turn.details, turn.ended_at = transcript.reply, transcript.details, timezone.now()
    turn.save(update_fields=["state", "reply", "details", "ended_at"])
    conversation = Conversation.objects.filter(pk=turn.conversation_id)
    conversation.update(
        cost_usd=F("cost_usd") + (transcript.usage.get("cost_usd") or 0),
        running_total_usd=turn.conversation.running_total_usd,
    )
    if turn.options.get("fresh") and transcript.error and not (transcript.reply or transcript.tools):
        # The agent may have kept nothing, so the next turn starts afresh, with the context.
        conversation.update(session_id="", running_total_usd=0)
    elif transcript.error.get("reason") == UnknownSession.reason and turn.conversation.turns.count() == 1:
        # The id was never this agent's, and may be the other's.
        conversation.update(session_id="", adopted=False)
        turn.conversation.turns.update(session_id="")
