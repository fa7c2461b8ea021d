import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from uuid import UUID

from django.db.models import Exists, OuterRef, Q

from agents.driver import PastMessage, PastSession
from agents.drivers import DRIVERS, driver_of
from agents.presentation import Presentation
from chat.models import Conversation, Turn


@dataclass(frozen=True)
class Listed:
    """A conversation in a list: one of ours, or one that the agent had elsewhere."""

    id: str
    agent: str
    title: str
    updated_at: datetime
    elsewhere: bool = False
    # Ours has an id that never changes, for links.
    conversation_id: str = ""


def conversation(any_id: str) -> Conversation | None:
    """Finds a conversation by our id, or by any id that the agent has given it."""
    if not any_id:
        return None
    known = Conversation.objects.select_related("project")
    if found := known.filter(session_id=any_id).first():
        return found
    match = Q(pk__in=Turn.objects.filter(session_id=any_id).values("conversation"))
    with suppress(ValueError):
        match |= Q(pk=UUID(any_id))
    return known.filter(match).first()


def conversations(agent: Presentation, *, search: str = "", limit: int) -> list[Listed]:
    """The newest first. `search` looks in titles, prompts and replies."""
    ours = Conversation.objects.filter(agent=agent.slug, purpose="chat").defer("context")
    if search:
        # In SQLite, `icontains` ignores the case of ASCII letters only.
        pattern = re.escape(search)
        said = Turn.objects.filter(Q(prompt__iregex=pattern) | Q(reply__iregex=pattern))
        ours = ours.filter(Q(title__iregex=pattern) | Exists(said.filter(conversation=OuterRef("pk"))))
    listed = [
        Listed(one.session_id or str(one.id), agent.slug, one.title, one.updated_at, conversation_id=str(one.id))
        for one in ours[:limit]
    ]
    theirs = DRIVERS[agent.slug].history.sessions(search=search, limit=limit, only_elsewhere=True)
    ids = [session.id for session in theirs]
    adopted = {
        *Turn.objects.filter(session_id__in=ids).values_list("session_id", flat=True),
        *Conversation.objects.filter(session_id__in=ids).values_list("session_id", flat=True),
    }
    listed += [Listed(one.id, agent.slug, one.title, one.started_at, True) for one in theirs if one.id not in adopted]
    return sorted(listed, key=lambda one: one.updated_at, reverse=True)[:limit]


def agent_sessions(agent: Presentation, *, search: str, limit: int, offset: int) -> list[PastSession]:
    """The operator's conversations as the agent recorded them. Plannings and runs are not among them."""
    work = Turn.objects.exclude(conversation__purpose="chat").values_list("session_id", flat=True)
    found = DRIVERS[agent.slug].history.sessions(search=search, limit=limit, offset=offset, without=set(work))
    # The agent takes its title from the first prompt, which may open with our hidden context.
    ours = Turn.objects.filter(session_id__in=[session.id for session in found])
    titles = dict(ours.values_list("session_id", "conversation__title"))
    return [replace(session, title=titles.get(session.id, session.title)) for session in found]


def messages_from_elsewhere(found: Conversation) -> list[PastMessage]:
    if not found.adopted or found.agent not in DRIVERS:
        return []
    # A later /clear or compaction changes the conversation's id, so we ask for the one that it was adopted by.
    first_id = found.turns.values_list("session_id", flat=True).first() or found.session_id
    messages = driver_of(found.agent).history.messages(first_id)
    return [message for message in messages if message.at < found.created_at]


def messages(found: Conversation) -> list[PastMessage]:
    own = [
        PastMessage(role, text, turn.started_at)
        for turn in found.turns.defer("details")
        for role, text in (("user", turn.prompt), ("assistant", turn.reply))
        if text
    ]
    return messages_from_elsewhere(found) + own
