"""Asks an agent, with no tools, for an answer that must pass a reader. A bad answer goes back with its errors."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from json import loads
from pathlib import Path
from typing import Any, TypeVar

from django.template.loader import render_to_string

from agents.events import Event, Reasoning, Reset, Text
from agents.presentation import Presentation
from chat.services import reply_without_tools
from core import live
from core.errors import InvalidPayload
from missions.errors import AgentFailed, BadPlan
from missions.plans.prompt import RUBRIC_CONTEXT

T = TypeVar("T")

ATTEMPTS = 3
# How much more must be written before the pages are told again.
NEWS_EVERY = 400
LONGEST_ECHO = 60_000

_TITLE = re.compile(r'"title"\s*:\s*("(?:[^"\\\n]|\\.){1,400}")')


@dataclass
class Progress:
    """What the agent has really done so far, for a page to show."""

    attempt: int = 1
    # Why the attempt before this one was sent back.
    problem: str = ""
    text: str = field(default="", repr=False)
    is_thinking: bool = False

    @property
    def word_count(self) -> int:
        return len(self.text.split())

    @property
    def goal_titles(self) -> list[str]:
        with suppress(ValueError):
            titles = map(loads, _TITLE.findall(self.text.partition('"mini_goals"')[2]))
            return [title.encode(errors="replace").decode() for title in titles]
        return []

    def observe(self, event: Event) -> None:
        before = self._milestone()
        match event:
            case Text(text):
                self.text, self.is_thinking = self.text + text, False
            case Reset(discard):
                self.text = self.text[:-discard]
            case Reasoning():
                self.is_thinking = True
        if self._milestone() != before:
            live.changes.ring()

    def _milestone(self) -> tuple[int, bool]:
        return -(-len(self.text) // NEWS_EVERY), self.is_thinking


async def consult(
    agent: Presentation,
    template: str,
    context: dict[str, Any],
    read: Callable[[str], T],
    progress: Progress | None = None,
) -> T:
    """`read` raises `InvalidPayload` for an answer that won't do."""
    progress = progress or Progress()
    prompt = request = render_to_string(template, RUBRIC_CONTEXT | context).strip()
    for progress.attempt in range(1, ATTEMPTS + 1):
        progress.text = ""
        reply, failure = await reply_without_tools(
            agent=agent, title=Path(template).stem, prompt=prompt, observe=progress.observe
        )
        if failure:
            raise AgentFailed(str(failure))
        try:
            return read(reply)
        except InvalidPayload as refusal:
            # Each attempt stands alone, so that it works on an agent that keeps no record of the last.
            rejected = {"request": request, "reply": reply[:LONGEST_ECHO], "errors": refusal.fields}
            prompt = render_to_string("missions/prompts/retry_v1.txt", rejected).strip()
            progress.problem = refusal.message
            live.changes.ring()
    raise BadPlan(f"{agent.name} gave no usable answer in {ATTEMPTS} tries; try again. Last fault: {progress.problem}")
