"""A draft's goals have no ids. Their keys let an open editor know each goal again in a newer version."""

from collections import Counter
from hashlib import sha256

from missions.plans.changes import pair_by_likeness
from missions.plans.validation import PlannedGoal, new_goal_id


def keys_by_title(goals: list[PlannedGoal]) -> list[str]:
    """For goals that have been given none."""
    keys, seen = [], Counter[str]()
    for goal in goals:
        title = goal["title"]
        seen[title] += 1
        keys.append(goal.get("id") or f"g-{sha256(ascii((title, seen[title])).encode()).hexdigest()[:12]}")
    return keys


def keys_handed_on(keys: list[str], *, old: list[PlannedGoal], new: list[PlannedGoal]) -> list[str]:
    """For an agent's revision, in which only its words tell which goal is which."""
    sources = pair_by_likeness(old, new)
    return [keys[sources[index]] if index in sources else new_goal_id() for index in range(len(new))]
