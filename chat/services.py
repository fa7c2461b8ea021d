import asyncio
from collections.abc import Sequence
from pathlib import Path

from django.conf import settings
from django.db import transaction
from django.utils.text import Truncator

from agents.drivers import driver_of
from agents.events import TurnSpec
from agents.failures import TurnFailure
from agents.permissions import Permissions
from agents.personas.casting import casting_of
from agents.presentation import DEFAULT_AGENT, Presentation
from chat import selectors
from chat.graphs import grounding
from chat.images import images_note_sent, images_remove_unused
from chat.models import Conversation, Project, Rule
from chat.transcript import Transcript
from chat.turns import running
from chat.turns.live import LiveTurn, Observer
from core import background, live
from core.errors import Busy, InvalidPayload
from core.redaction import hide_our_tokens, mask_keys

GRAPH_SKILL = "graphify"
TITLE_LENGTH = 80


async def chat_send(
    *,
    prompt: str,
    agent: Presentation | None = None,
    session_id: str = "",
    workspace: Path | None = None,
    context: str = "",
    context_label: str = "",
    model: str = "",
    provider: str = "",
    toolsets: str = "",
    persona: str = "",
    permissions: Permissions = Permissions.ASK,
    graph: bool = False,
    graph_id: str = "",
    graph_node: str = "",
    graph_community: int | None = None,
    images: Sequence[Path] = (),
) -> LiveTurn:
    """Start a turn in the conversation that `session_id` names, or else in a fresh one."""
    project = await grounding.ready_project(graph_id) if graph_id else None
    conversation = await background.in_database(selectors.conversation, session_id) if session_id else None
    if conversation is None:
        conversation = Conversation(
            agent=(agent or DEFAULT_AGENT).slug,
            session_id=session_id,
            title=title_from(prompt),
            workspace=str(workspace or Path.home()),
            context="" if session_id else hide_our_tokens(context),
            context_label="" if session_id else context_label,
        )
        if session_id:
            await background.in_database(_adopt, conversation)
        elif project:
            await _ground(conversation, project)
    elif agent not in (None, conversation.presentation):
        raise InvalidPayload.for_fields({"agent": "That conversation is with the other agent."})
    elif conversation.purpose != "chat":
        raise InvalidPayload.for_fields({"sessionId": f"That conversation belongs to a {conversation.purpose}."})
    for name, value in (("provider", provider), ("toolsets", toolsets)):
        if value and name not in driver_of(conversation.agent).takes:
            raise InvalidPayload.for_fields({name: f"{conversation.presentation.name} does not take this."})
    casting = await asyncio.to_thread(casting_of, persona, agent=conversation.agent)
    if not session_id:
        conversation.persona = casting
    project = conversation.project or project
    spec = TurnSpec(
        prompt,
        context=await grounding.for_turn(project, prompt, graph_node, graph_community) if project else "",
        model=model,
        provider=provider,
        toolsets=toolsets,
        permissions=permissions,
        skill=GRAPH_SKILL if graph else "",
        images=tuple(images),
    )
    turn = await running.turn_start(conversation=conversation, spec=spec)
    if images:
        await asyncio.to_thread(images_note_sent, image_ids=turn.turn.images)
    return turn


async def reply_without_tools(
    *, agent: Presentation, title: str, prompt: str, observe: Observer
) -> tuple[str, TurnFailure | None]:
    """One turn on its own, in an empty folder, in which the agent can only answer."""
    folder = settings.STATE_DIR / "empty"
    await asyncio.to_thread(folder.mkdir, exist_ok=True)
    conversation = Conversation(agent=agent.slug, purpose="plan", title=title, workspace=str(folder))
    spec = TurnSpec(prompt, composed=True, without_tools=True)
    async with running.turn_owned(conversation=conversation, spec=spec, observe=observe) as turn:
        await asyncio.shield(turn.finished)
    return Transcript().add(turn.journal.entries).reply, turn.failure


def conversation_delete(*, conversation: Conversation) -> None:
    """Remove our record of it, and the images that nothing else uses. The agent keeps its own record."""
    if any(turn.turn.conversation == conversation for turn in running.under_way()):
        raise Busy("This conversation is in the middle of a reply; stop it first.")
    image_ids = [one for images in conversation.turns.values_list("images", flat=True) for one in images]
    Rule.objects.filter(scope=str(conversation.id)).delete()
    conversation.delete()
    # The conversation is gone by then, so a file that cannot be removed is logged and does not fail the request.
    transaction.on_commit(lambda: images_remove_unused(image_ids=image_ids), robust=True)
    live.changes.ring()


def title_from(text: str) -> str:
    return Truncator(" ".join(mask_keys(hide_our_tokens(text[:1000])).split())).chars(TITLE_LENGTH)


async def _ground(conversation: Conversation, project: Project) -> None:
    conversation.project, conversation.context_label = project, project.chip
    conversation.context = f"{await grounding.summary(project)}\n\n{conversation.context}".strip()


def _adopt(conversation: Conversation) -> None:
    conversation.adopted = True
    if past := driver_of(conversation.agent).history.session(conversation.session_id):
        conversation.title = title_from(past.title)
        if past.workspace and Path(past.workspace).is_dir():
            conversation.workspace = past.workspace
