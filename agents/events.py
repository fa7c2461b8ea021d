"""What a driver is asked to do, and the typed events that it answers with, whichever agent it drives."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from uuid import uuid4

from django.db import models

from agents.permissions import Network, Permissions
from core.confinement.rules import Confinement


@dataclass(frozen=True)
class TurnSpec:
    prompt: str
    workspace: Path = field(default_factory=Path.home)
    session_id: str = ""
    # Goes before the prompt. It is data: it can never run a command or attach a file.
    context: str = ""
    # Whether the prompt is such data too, because the operator did not type it.
    composed: bool = False
    model: str = ""
    provider: str = ""
    toolsets: str = ""
    skill: str = ""
    permissions: Permissions = Permissions.ASK
    network: Network = Network.ASK
    # What the agent's tools and commands may read and write. The driver adds what the agent itself needs.
    confinement: Confinement | None = None
    # Further variables for the agent and its commands.
    environment: Mapping[str, str] = field(default_factory=dict)
    # The part of our state folder that is the agent's own, where it works in there.
    own_state: Path | None = None
    # The folder that `workspace` is a copy of. The operator's rules for that folder hold in the copy too.
    original: Path | None = None
    # The agent can only answer. Such a turn cannot be resumed.
    without_tools: bool = False
    images: tuple[Path, ...] = ()
    # The last `RunningTotal` of this conversation.
    cost_before: float = 0
    # Whether an earlier turn of this conversation named a model, which the agent may have kept.
    follows_chosen_model: bool = False
    # Starts the agent's own /goal loop, and the turn lasts until that ends. The prompt is then a note beside it.
    goal: str = ""
    # For an agent that reports no cost in mid-loop, and so must watch it itself.
    max_cost_usd: float | None = None

    @property
    def yolo(self) -> bool:
        return self.permissions is Permissions.ALL

    @property
    def trusts_confinement(self) -> bool:
        """Whether work on files needs no approval, because it can reach only a copy and folders that were allowed."""
        return bool(self.confinement and self.original) and self.permissions is Permissions.EDITS

    @property
    def command(self) -> str:
        """The slash command that the operator's message seems to be, such as `clear`."""
        found = re.match(r"/([A-Za-z][\w-]*)(?:\s|\Z)", self.prompt)
        return found[1].lower() if found and not self.composed else ""

    @property
    def makes_forget(self) -> bool:
        """Whether the message has the agent drop what was said before, or keep only a summary of it."""
        return self.command in ("clear", "new", "reset", "compact", "compress")


@dataclass(frozen=True)
class Alive:
    """The agent did something that has nothing to show."""


@dataclass(frozen=True)
class Session:
    """The id that the agent will resume this conversation by. An empty one means that it will start afresh."""

    id: str


@dataclass(frozen=True)
class Delivered:
    """The agent will keep the prompt even if it is stopped now. Any text or tool call implies that too."""


@dataclass(frozen=True)
class Text:
    text: str


@dataclass(frozen=True)
class Reset:
    """The agent retried, so the reply's last characters are void."""

    discard: int


@dataclass(frozen=True)
class Reasoning:
    text: str


@dataclass(frozen=True)
class Notice:
    message: str


@dataclass(frozen=True)
class Unread:
    """A part of the operator's message never reached the model, though the turn went on."""

    message: str


@dataclass(frozen=True)
class Tool:
    """A tool call. It comes again with its output when it has ended."""

    id: str
    name: str
    detail: str
    output: str | None = None
    failed: bool = False
    # Set where `detail` is code in this language, such as a shell command.
    language: str = ""
    # Set for an edit, whose `detail` is then the file's path.
    diff: str = ""
    # The call that started the subagent which made this one.
    parent_id: str = ""
    # It failed only in that the operator did not allow it.
    denied: bool = False


@dataclass(frozen=True)
class Approval:
    tool: str
    detail: str
    respond: Callable[[bool], None]
    # As for a tool call, except that `detail` is always the whole input, and so an edit names its file in `path`.
    language: str = ""
    diff: str = ""
    path: str = ""
    # What "Always allow" covers, where that is more than this very input: a file, say, or a host.
    covers: str = ""
    # What wants to do what, and why it must ask, where the tool's name does not say so.
    why: str = ""
    id: str = field(default_factory=lambda: str(uuid4()))


# What the operator chose or typed. It is empty where they gave no answer.
Answer = tuple[str, ...]


@dataclass(frozen=True)
class Question:
    text: str
    choices: tuple[str, ...]
    respond: Callable[[Answer], None]
    # One for each choice, where the agent gives any.
    descriptions: tuple[str, ...] = ()
    multiple: bool = False
    id: str = field(default_factory=lambda: str(uuid4()))


class QuestionSet:
    """Questions that the operator answers one by one, and whose answers the agent takes all together."""

    def __init__(self, count: int, respond: Callable[[list[Answer]], None]) -> None:
        self._count, self._respond = count, respond
        self._answers: dict[int, Answer] = {}

    def respond_to(self, index: int) -> Callable[[Answer], None]:
        def respond(answer: Answer) -> None:
            self._answers[index] = answer
            if len(self._answers) == self._count:
                self._respond([self._answers[position] for position in range(self._count)])

        return respond


@dataclass(frozen=True)
class Withdrawn:
    """The agent no longer waits for the answer to an approval or a question."""

    request_id: str


@dataclass(frozen=True)
class Usage:
    """The turn's use so far. `None` is unknown, which is not the same as nothing."""

    model: str = ""
    input_tokens: int | None = None
    output_tokens: int | None = None
    cost_usd: float | None = None


@dataclass(frozen=True)
class RunningTotal:
    """What the agent says that the whole conversation has cost. It may start again from nothing."""

    cost_usd: float


@dataclass(frozen=True)
class Finished:
    """The agent has said all. Only tidying is left, so there is nothing to stop."""


class Ruling(models.TextChoices):
    DONE = "done"
    CONTINUE = "continue", "Not yet"
    WAIT = "wait"
    IMPOSSIBLE = "impossible"
    ERROR = "error", "The judge failed"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Judged:
    """The goal loop's judge has ruled on a reply. Even `DONE` proves nothing."""

    ruling: Ruling
    reason: str


@dataclass(frozen=True)
class Parked:
    """The goal loop waits for something, and spends nothing. `wake` ends the wait early, with a message."""

    reason: str
    wake: Callable[[str], None]


@dataclass(frozen=True)
class Woken:
    pass


Said = Text | Reset | Reasoning | Notice | Unread | Tool
Asked = Approval | Question | Withdrawn
Event = Alive | Session | Delivered | Said | Asked | Usage | RunningTotal | Finished | Judged | Parked | Woken
