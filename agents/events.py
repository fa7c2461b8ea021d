"""What a driver is asked to do, and the typed events that it answers with, whichever agent it drives."""

from collections.abc import Callable
from dataclasses import dataclass, field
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
    images: tuple[Path, ...] = ()
    # What the conversation has cost so far, for an agent that reports only the running total.
    cost_before: float = 0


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


Event = Alive | Session | Text | Reset | Reasoning | Notice | Tool | Approval | Question | Withdrawn | Usage
