"""What differs between two versions of a plan."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any

from missions.plans.validation import Plan, PlannedGoal

FRAME_LABELS = {
    "title": "Title",
    "binary_outcome": "Outcome",
    "deadline": "Deadline",
    "deadline_days": "Days",
    "measure": "Measure",
    "setup": "Set-up command",
    "facts": "Facts",
}
GOAL_LABELS = {
    "title": "Title",
    "actor": "Actor",
    "done_when": "Done when",
    "estimate": "Estimate",
    "due": "Due",
    "not_before": "Not before",
    "after": "Comes after",
    "full_prompt": "Text",
    "deliverables": "Deliverables",
    "attended": "Needs you at hand",
    "checks": "Checks",
    "check_labels": "What the checks show",
}
# How alike two goals must be to count as one that was reworded.
LEAST_LIKENESS = 0.6


@dataclass(frozen=True)
class Change:
    label: str
    before: str
    after: str

    @property
    def pieces(self) -> list[tuple[str, str]]:
        """The text word by word, each piece marked `same`, `removed` or `added`."""
        old, new = (re.findall(r"\S+\s*", text) for text in (self.before, self.after))
        pieces = []
        matcher = SequenceMatcher(None, [*map(str.strip, old)], [*map(str.strip, new)])
        for kind, old_start, old_end, new_start, new_end in matcher.get_opcodes():
            gone, come = "".join(old[old_start:old_end]), "".join(new[new_start:new_end])
            pieces += [("same", come)] if kind == "equal" else [("removed", gone), ("added", come)]
        return [piece for piece in pieces if piece[1]]


@dataclass
class Changes:
    frame: list[Change]
    # By position in the later version. A new goal has no entry.
    by_goal: dict[int, list[Change]]
    removed: list[str]
    added_count: int
    is_reordered: bool

    @property
    def changed_count(self) -> int:
        return sum(map(bool, self.by_goal.values()))

    @property
    def in_words(self) -> str:
        counts = {"changed": self.changed_count, "added": self.added_count, "removed": len(self.removed)}
        said = [f"{count} goal{'s' * (count != 1)} {verb}" for verb, count in counts.items() if count]
        return ", ".join([*said, *["a new order"] * self.is_reordered]) or "the goals are the same"

    def __bool__(self) -> bool:
        return any((self.frame, self.changed_count, self.removed, self.added_count, self.is_reordered))


def changes_between(before: Plan, after: Plan) -> Changes:
    old, new = before["mini_goals"], after["mini_goals"]
    sources = _pair_by_id(old, new) if "id" in old[0] else pair_by_likeness(old, new)
    order = [sources[index] for index in sorted(sources)]
    # Links are compared by title, so that neither a new number nor a new title counts as a change of order.
    new_titles = {place: goal["title"] for place, goal in enumerate(new, start=1)}
    old_titles = {place: goal["title"] for place, goal in enumerate(old, start=1)}
    old_titles |= {source + 1: new[index]["title"] for index, source in sources.items()}
    return Changes(
        frame=differences(before, after, FRAME_LABELS),
        by_goal={
            index: differences(titled(old[source], old_titles), titled(new[index], new_titles), GOAL_LABELS)
            for index, source in sources.items()
        },
        removed=[goal["title"] for index, goal in enumerate(old) if index not in order],
        added_count=len(new) - len(sources),
        is_reordered=order != sorted(order),
    )


def titled(goal: Mapping[str, Any], titles: Mapping[Any, str]) -> Mapping[str, Any]:
    """The goal with titles in its `after`."""
    after = goal.get("after")
    return {**goal, "after": after and [titles[key] for key in after if key in titles]}


def differences(before: Mapping[str, Any], after: Mapping[str, Any], labels: Mapping[str, str]) -> list[Change]:
    pairs = ((label, *(_in_words(name, side.get(name)) for side in (before, after))) for name, label in labels.items())
    return [Change(label, old, new) for label, old, new in pairs if old != new]


def _in_words(name: str, value: Any) -> str:
    match name, value:
        case "after", None:
            return "The goal before it"
        case "after", []:
            return "Nothing"
        case "actor", "hermes":
            return "agent"
        case "attended", _:
            return "Yes" if value else "No"
        case "measure", {"target": target, "label": label}:
            return f"{target} {label}"
        case "title" | "estimate", str():
            # The editor shows these on one line, which is no change.
            return " ".join(value.split())
        case "check_labels", dict():
            return "\n".join(value.values())
        case _, list():
            return "\n".join(value)
    return "" if value is None else str(value).replace("\r\n", "\n").strip()


def _pair_by_id(old: list[PlannedGoal], new: list[PlannedGoal]) -> dict[int, int]:
    places = {goal["id"]: index for index, goal in enumerate(old)}
    return {index: places[goal["id"]] for index, goal in enumerate(new) if goal.get("id") in places}


def pair_by_likeness(old: list[PlannedGoal], new: list[PlannedGoal]) -> dict[int, int]:
    """For each new goal, the old one that it came from. Goals in a plan have no ids, so the most alike pair first."""

    def likeness(one: PlannedGoal, other: PlannedGoal) -> float:
        ours, theirs = (f"{goal['done_when']} {goal['full_prompt']}".split() for goal in (one, other))
        by_text = SequenceMatcher(None, ours, theirs).ratio() if ours and theirs else 0
        return max(SequenceMatcher(None, one["title"], other["title"]).ratio() * 1.1, by_text)

    scored = [(-likeness(one, other), abs(i - j), j, i) for i, one in enumerate(old) for j, other in enumerate(new)]
    sources: dict[int, int] = {}
    for score, _, index, source in sorted(scored):
        if -score >= LEAST_LIKENESS and index not in sources and source not in sources.values():
            sources[index] = source
    return sources
