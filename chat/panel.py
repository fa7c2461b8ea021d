"""The chat component. A page mounts it with `panel_for`, and includes `chat/_panel.html`.

Which conversation it shows is in the page's URL, as `c`.
"""

import os
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from django.http import HttpRequest

from agents.driver import Health, PastMessage
from agents.drivers import DRIVERS
from agents.health import health_of
from agents.presentation import Presentation
from chat import demo, selectors
from chat.models import Conversation, Project, Rule, Turn
from chat.signals import folder_wanted
from core.caller import Caller, caller_of
from core.folders import path_from
from core.pages import number_in

TURNS_SHOWN = 30

Item = TypeVar("Item")


@dataclass(frozen=True)
class Context:
    """`text` goes, unseen, before a fresh conversation's first turn. The chip shows `label`."""

    label: str = ""
    text: str = ""
    workspace: str = ""
    starters: tuple[str, ...] = ()
    # Grounds a fresh conversation in its graph.
    project: Project | None = None


@dataclass
class Panel:
    context: Context
    takes: frozenset[str]
    health: Health | None = None
    # Empty in a fresh conversation.
    session_id: str = ""
    conversation: Conversation | None = None
    title: str = ""
    workspace: str = ""
    is_unknown: bool = False
    past: list[PastMessage] = field(default_factory=list)
    turns: list[Turn] = field(default_factory=list)
    # The values of `back` that page through a long conversation.
    earlier: int | None = None
    later: int | None = None
    running: Turn | None = None
    can_send: bool = True

    @property
    def shows_refused_login(self) -> bool:
        return bool(self.turns) and self.turns[-1].state == Turn.State.AUTH_FAILED

    @cached_property
    def rules(self) -> list[Rule]:
        return list(Rule.objects.filter(scope=self.conversation.rule_scope)) if self.conversation else []

    @property
    def project(self) -> Project | None:
        if self.session_id:
            return self.conversation.project if self.conversation else None
        return self.context.project

    @property
    def chip(self) -> str:
        if self.session_id:
            return self.conversation.context_label if self.conversation else ""
        return self.context.label


def panel_for(request: HttpRequest, agent: Presentation, context: Context | None = None) -> Panel:
    caller, driver, wanted = caller_of(request), DRIVERS[agent.slug], request.GET.get("c", "")
    panel = Panel(context or Context(), driver.takes)
    if caller.demo and context is None:
        panel.title, panel.turns = demo.TITLE, demo.turns()
    if not caller.sees_private:
        return panel
    panel.context = context or Context(workspace=_usual_folder(caller))
    panel.health = health_of(agent)
    found = selectors.conversation(wanted)
    if found and found.agent == agent.slug and found.purpose == "chat":
        _show_ours(panel, found, back=number_in(request, "back"))
    elif found is None and (past := driver.history.session(wanted)):
        panel.session_id, panel.title, panel.workspace = past.id, past.title, past.workspace
        panel.past = _page(panel, driver.history.messages(past.id), back=number_in(request, "back"))
    else:
        panel.is_unknown = bool(wanted) and found is None
    return panel


def log_for(request: HttpRequest, conversation: Conversation) -> Panel:
    """For `chat/_log.html` alone, on a page that only watches."""
    panel = Panel(Context(), frozenset(), can_send=False)
    _show_ours(panel, conversation, back=number_in(request, "back"))
    return panel


def _usual_folder(caller: Caller) -> str:
    """Empty, which stands for the home folder, unless another app names one that is there."""
    named = [folder for _, folder in folder_wanted.send(Panel, caller=caller)]
    return next((folder for folder in named if folder and os.path.isdir(path_from(folder))), "")  # noqa: PTH112


def _show_ours(panel: Panel, conversation: Conversation, *, back: int) -> None:
    panel.conversation, panel.session_id, panel.title = conversation, str(conversation.id), conversation.title
    panel.workspace = conversation.workspace
    past, turns = selectors.messages_from_elsewhere(conversation), conversation.turns.all()
    shown = _page(panel, [*range(len(past) + turns.count())], back=back)
    panel.past = [past[position] for position in shown if position < len(past)]
    if shown and shown[-1] >= len(past):
        panel.turns = list(turns[max(0, shown[0] - len(past)) : shown[-1] - len(past) + 1])
    panel.running = turns.filter(state=Turn.State.RUNNING).first()


def _page(panel: Panel, items: list[Item], *, back: int) -> list[Item]:
    end = max(0, len(items) - back * TURNS_SHOWN)
    panel.earlier = back + 1 if end > TURNS_SHOWN else None
    panel.later = back - 1 if back else None
    return items[max(0, end - TURNS_SHOWN) : end]
