"""What a driver is asked to do, and the typed events that it answers with, whichever agent it drives."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from uuid import uuid4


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
    yolo: bool = False
    # The agent can only answer. Such a turn cannot be resumed.
    without_tools: bool = False
    images: tuple[Path, ...] = ()
    # The last `RunningTotal` of this conversation.
    cost_before: float = 0
    # Arms the agent's own /goal loop, and the turn lasts until that ends. The prompt is then a note beside it.
    goal: str = ""
    # For an agent that reports no cost in mid-loop, and so must watch it itself.
    max_cost_usd: float | None = None


@dataclass(frozen=True)
class Alive:
    """The agent did something that has nothing to show."""


@dataclass(frozen=True)
class Session:
    """The id that the agent will resume this conversation by."""

    id: str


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
class Tool:
    """A tool call. It comes again with its output when it has ended."""

    id: str
    name: str
    detail: str
    output: str | None = None
    failed: bool = False


@dataclass(frozen=True)
class Approval:
    tool: str
    detail: str
    respond: Callable[[bool], None]
    id: str = field(default_factory=lambda: str(uuid4()))


@dataclass(frozen=True)
class Question:
    """`respond` takes `None` where the operator gave no answer."""

    text: str
    choices: tuple[str, ...]
    respond: Callable[[str | None], None]
    id: str = field(default_factory=lambda: str(uuid4()))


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


class Ruling(StrEnum):
    DONE = "done"
    CONTINUE = "continue"
    WAIT = "wait"
    IMPOSSIBLE = "impossible"
    ERROR = "error"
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


Said = Text | Reset | Reasoning | Notice | Tool
Asked = Approval | Question | Withdrawn
Event = Alive | Session | Said | Asked | Usage | RunningTotal | Finished | Judged | Parked | Woken
