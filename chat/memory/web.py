"""An agent's memories, skills and conversations, and how they connect."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum

from agents.drivers import DRIVERS
from agents.own_files import Memory
from agents.presentation import Presentation
from chat.models import Turn
from core.text import digest_of


class Kind(StrEnum):
    MEMORY = "memory"
    CONVERSATION = "conversation"
    SKILL = "skill"


@dataclass(frozen=True)
class Item:
    kind: Kind
    # What tells it from the others of its kind: a memory's text, a conversation's id or a skill's name.
    key: str
    label: str = field(compare=False)
    detail: str = field(compare=False)

    @property
    def id(self) -> str:
        """For an address, which must not hold a memory's words."""
        return f"{self.kind}-{digest_of(self.key)}"


class Web:
    def __init__(self, agent: Presentation, memories: Iterable[Memory]) -> None:
        self._driver = driver = DRIVERS[agent.slug]
        self.memories = {
            entry: Item(Kind.MEMORY, entry, entry, f"In {file.name}") for file in memories for entry in file.entries
        }
        self.skills = {one.name: Item(Kind.SKILL, one.name, one.name, one.description) for one in driver.skills()}
        # By each conversation's id, the newest first. What has since been forgotten or removed is left out.
        self._touched: dict[str, list[Item]] = defaultdict(list)
        for trace in driver.history.traces():
            item = self.skills.get(trace.skill) or self.memories.get(trace.memory)
            if item and item not in self._touched[trace.session_id]:
                self._touched[trace.session_id].append(item)

    @property
    def session_ids(self) -> list[str]:
        return list(self._touched)

    def find(self, item_id: str) -> Item | None:
        # A conversation's title takes a query, so only the wanted one gets it.
        untitled = (Item(Kind.CONVERSATION, one, "", "") for one in self._touched)
        items = (*self.memories.values(), *self.skills.values(), *untitled)
        found = next((item for item in items if item.id == item_id), None)
        return self.conversation(found.key) if found and found.kind is Kind.CONVERSATION else found

    def touched_by(self, session_id: str) -> list[Item]:
        return self._touched.get(session_id, [])

    def sessions_that_touched(self, item: Item) -> list[str]:
        return [session_id for session_id, items in self._touched.items() if item in items]

    def conversation(self, session_id: str) -> Item:
        past = self._driver.history.session(session_id)
        # The agent takes its title from the first prompt, which may open with our hidden context.
        ours = Turn.objects.filter(session_id=session_id).values_list("conversation__title", flat=True).first()
        began = f"Began on {past.started_at.astimezone():%-d %b %Y}" if past else ""
        return Item(Kind.CONVERSATION, session_id, ours or (past.title if past else "Untitled"), began)
