"""Which goal comes after which. A goal's key may be its id or its number."""

from collections.abc import Container, Hashable, Iterable, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import TypeVar

Key = TypeVar("Key", bound=Hashable)

# Each goal, in the mission's order, with those that it comes after. `None` stands for the goal before it.
Links = Mapping[Key, Sequence[Key] | None]


def resolved(links: Links[Key]) -> dict[Key, Sequence[Key]]:
    keys = list(links)
    return {key: keys[:place][-1:] if after is None else after for place, (key, after) in enumerate(links.items())}


def cycle_in(links: Links[Key]) -> list[Key]:
    """Goals that wait for each other, in the mission's order. It is empty if there are none."""
    try:
        TopologicalSorter(resolved(links)).prepare()
    except CycleError as cycle:
        return [key for key in links if key in cycle.args[1]]
    return []


def all_before(key: Key, links: Links[Key]) -> set[Key]:
    """Whatever a goal comes after, directly or not."""
    direct, found, unvisited = resolved(links), set[Key](), [key]
    while unvisited:
        news = set(direct[unvisited.pop()]) - found
        found |= news
        unvisited += news
    return found


def bridged(after: Iterable[Key], *, kept: Container[Key], earlier: Links[Key]) -> list[Key]:
    """Where `after` names a goal of `earlier` that is no longer kept, what that one came after takes its place."""
    direct, found = resolved(earlier), []
    for key in after:
        found += bridged(direct[key], kept=kept, earlier=earlier) if key in earlier and key not in kept else [key]
    return list(dict.fromkeys(found))


def untangled(links: Links[Key], *, displaced: Container[Key]) -> dict[Key, Sequence[Key] | None]:
    """A `displaced` goal may now stand behind one that waits for it. It then follows the nearest free one."""
    mended, keys = dict(links), list(links)
    while followers := [key for key in cycle_in(mended) if key in displaced and mended[key] is None]:
        follower = followers[0]
        free = [key for key in keys[: keys.index(follower)] if follower not in all_before(key, mended)]
        mended[follower] = free[-1:]
    return mended
