"""What a turn shows beside its reply, cut into groups so that a page carries only a little of a long turn.

A page holds a fold's last group, and of that only the short items. The rest is fetched when it is opened.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Literal

from chat.transcript import Data, Transcript

GROUP_SIZE = 20
SHORT_ITEM = 600

Kind = Literal["calls", "answers", "notices", "reasoning"]


@dataclass(frozen=True)
class Item:
    number: int
    data: Data
    # The calls of the subagents that this call started.
    inner: "Fold | None" = None

    @property
    def size(self) -> int:
        return sum(len(self.data.get(name, "")) for name in ("message", "output", "diff", "answer"))

    @property
    def mishap(self) -> str:
        """What became of a call that was not carried out."""
        if self.data.get("denied"):
            return "denied"
        return "failed" if self.data.get("state") == "failed" else ""

    @property
    def is_short(self) -> bool:
        return self.size <= SHORT_ITEM and self.inner is None

    @property
    def version(self) -> str:
        """It changes with what the item shows, which makes a page that has it open fetch it again."""
        return f"{self.size}{self.data.get('state', '')[:1]}{self.inner.version if self.inner else ''}"


@dataclass(frozen=True)
class Group:
    number: int
    items: list[Item]

    @property
    def label(self) -> str:
        return f"{self.items[0].number + 1:,} to {self.items[-1].number + 1:,}"

    @property
    def version(self) -> int:
        return sum(item.size + (item.data.get("state") != "running") for item in self.items)


@dataclass(frozen=True)
class Fold:
    name: str
    kind: Kind
    items: list[Item]

    @property
    def groups(self) -> list[Group]:
        starts = range(0, len(self.items), GROUP_SIZE)
        return [Group(number, self.items[start : start + GROUP_SIZE]) for number, start in enumerate(starts)]

    @property
    def version(self) -> str:
        return f"-{len(self.items)}-{sum(group.version for group in self.groups)}"

    @property
    def label(self) -> str:
        count = len(self.items)
        match self.kind:
            case "calls":
                mishaps = Counter(item.mishap for item in self.items if item.mishap)
                counts = (f"{number:,} {mishap}" for mishap, number in sorted(mishaps.items()))
                return ", ".join([f"{count:,} tool call{'s' if count > 1 else ''}", *counts])
            case "answers" if count > 1:
                return f"{count:,} requests to you"
            case "answers":
                asked = self.items[0].data
                return f"{asked.get('outcome', 'unanswered').capitalize()}: 1 {asked['kind']}"
            case "notices":
                return str(self.items[-1].data["message"])
        return "Reasoning"


def folds_of(transcript: Transcript) -> list[Fold]:
    paragraphs = filter(str.strip, transcript.reasoning.split("\n\n"))
    folds = [
        _fold("reasoning", [{"message": paragraph} for paragraph in paragraphs]),
        _calls(transcript),
        _fold("notices", [{"message": notice} for notice in transcript.notices]),
        _fold("answers", transcript.answered),
    ]
    return [fold for fold in folds if fold.items]


def fold_named(transcript: Transcript, name: str) -> Fold | None:
    folds = folds_of(transcript)
    inner = [item.inner for fold in folds for item in fold.items if item.inner]
    return next((fold for fold in folds + inner if fold.name == name), None)


def _fold(kind: Kind, items: list[Data], name: str = "") -> Fold:
    return Fold(name or kind, kind, [Item(number, data) for number, data in enumerate(items)])


def _calls(transcript: Transcript) -> Fold:
    """The agent's own calls. A subagent's go under the one that began it, however deeply subagents are nested."""
    top_ids: dict[str, str] = {}
    own: list[Data] = []
    by_top_id: dict[str, list[Data]] = defaultdict(list)
    for call_id, call in transcript.tools.items():
        top_id = top_ids[call_id] = top_ids.get(call.get("parentId", ""), call_id)
        (own if top_id == call_id else by_top_id[top_id]).append(call)
    inner = {number: by_top_id.get(call["toolId"]) for number, call in enumerate(own)}
    items = [
        Item(number, call, _fold("calls", under, f"calls-{number}") if (under := inner[number]) else None)
        for number, call in enumerate(own)
    ]
    return Fold("calls", "calls", items)
