"""Pairs the items of an old list with those of a new one, in time that grows with their length and not its square."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import TypeVar

Item = TypeVar("Item")
# An item that is only on one side has `None` on the other.
Pair = tuple[Item | None, Item | None]

# How many pairs of items are tried one by one, at most, for being equal and for being alike.
MOST_TRIED_AS_EQUAL = 1_000_000
MOST_TRIED_AS_ALIKE = 2500
LEAST_LIKENESS = 0.3
LEAST_LIKENESS_OF_A_MOVE = 0.6


def aligned(
    old: Sequence[Item],
    new: Sequence[Item],
    *,
    keys: Sequence[Callable[[Item], Hashable]],
    features: Callable[[Item], set[Hashable]],
) -> Iterator[Pair[Item]]:
    """Items with the same first key are paired. Between them the next key counts, and in the end their likeness."""
    if not (old and new):
        yield from zip_longest(old, new)
    elif not keys:
        yield from _by_likeness(old, new, features)
    else:
        old_from = new_from = 0
        for old_at, new_at in equal_places(list(map(keys[0], old)), list(map(keys[0], new))):
            if (old_at, new_at) != (old_from, new_from):
                yield from aligned(old[old_from:old_at], new[new_from:new_at], keys=keys[1:], features=features)
            yield old[old_at], new[new_at]
            old_from, new_from = old_at + 1, new_at + 1
        yield from aligned(old[old_from:], new[new_from:], keys=keys[1:], features=features)


def equal_places(old: Sequence[Hashable], new: Sequence[Hashable]) -> Iterator[tuple[int, int]]:
    """In order. The items that occur once on each side are found first, and split the rest into short stretches."""
    old_from = new_from = 0
    for old_at, new_at in (*_unique_in_order(old, new), (len(old), len(new))):
        if old_at > old_from and new_at > new_from:
            stretch = _in_a_stretch(old[old_from:old_at], new[new_from:new_at])
            yield from ((old_from + one, new_from + other) for one, other in stretch)
        if old_at < len(old):
            yield old_at, new_at
        old_from, new_from = old_at + 1, new_at + 1


def _unique_in_order(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[tuple[int, int]]:
    """The longest chain of such items that has the same order on both sides."""
    in_old, in_new = Counter(old), Counter(new)
    new_places = {item: at for at, item in enumerate(new) if in_new[item] == 1 == in_old[item]}
    old_places = {new_places[item]: at for at, item in enumerate(old) if item in new_places}
    # For each length, the earliest place in `new` at which a chain of that length ends.
    ends: list[int] = []
    before: dict[int, int | None] = {}
    for place in old_places:
        length = bisect_left(ends, place)
        before[place] = ends[length - 1] if length else None
        ends[length : length + 1] = [place]
    chain = []
    last = ends[-1] if ends else None
    while last is not None:
        chain.append((old_places[last], last))
        last = before[last]
    return chain[::-1]


def _in_a_stretch(old: Sequence[Hashable], new: Sequence[Hashable]) -> Iterator[tuple[int, int]]:
    shorter = min(len(old), len(new))
    start = next((at for at in range(shorter) if old[at] != new[at]), shorter)
    end = next((at for at in range(shorter - start) if old[-1 - at] != new[-1 - at]), shorter - start)
    yield from ((at, at) for at in range(start))
    old_middle, new_middle = old[start : len(old) - end], new[start : len(new) - end]
    if len(old_middle) * len(new_middle) <= MOST_TRIED_AS_EQUAL:
        for old_at, new_at, size in SequenceMatcher(None, old_middle, new_middle).get_matching_blocks():
            yield from ((start + old_at + step, start + new_at + step) for step in range(size))
    yield from ((len(old) - step, len(new) - step) for step in range(end, 0, -1))


def _by_likeness(
    old: Sequence[Item], new: Sequence[Item], features: Callable[[Item], set[Hashable]]
) -> Iterator[Pair[Item]]:
    if len(old) == len(new) == 1 or len(old) * len(new) > MOST_TRIED_AS_ALIKE:
        yield from zip_longest(old, new)
        return
    of_old, of_new = list(map(features, old)), list(map(features, new))
    likeness, _, old_at, new_at = max(
        (_likeness(one, other), -abs(old_at - new_at), old_at, new_at)
        for old_at, one in enumerate(of_old)
        for new_at, other in enumerate(of_new)
    )
    if likeness < LEAST_LIKENESS:
        yield from ((one, None) for one in old)
        yield from ((None, other) for other in new)
        return
    yield from aligned(old[:old_at], new[:new_at], keys=(), features=features)
    yield old[old_at], new[new_at]
    yield from aligned(old[old_at + 1 :], new[new_at + 1 :], keys=(), features=features)


def with_moves(
    paired: Iterable[Pair[Item]], *, key: Callable[[Item], Hashable], features: Callable[[Item], set[Hashable]]
) -> Iterator[tuple[Item | None, Item | None, bool]]:
    """An item that is gone in one place and new in another becomes one pair, in its new place and marked as moved."""
    pairs = list(paired)
    gone = {at: old for at, (old, new) in enumerate(pairs) if old is not None and new is None}
    come = {at: new for at, (old, new) in enumerate(pairs) if old is None and new is not None}
    places = {key(old): at for at, old in gone.items()}
    came_from = {at: places.pop(key(new)) for at, new in come.items() if key(new) in places}
    if len(gone) * len(come) <= MOST_TRIED_AS_ALIKE:
        of_gone = {at: features(old) for at, old in gone.items() if at not in came_from.values()}
        for at in sorted(come.keys() - came_from.keys()):
            wanted = features(come[at])
            likeness, source = max(((_likeness(wanted, one), place) for place, one in of_gone.items()), default=(0, 0))
            if likeness >= LEAST_LIKENESS_OF_A_MOVE:
                came_from[at] = source
                del of_gone[source]
    sources = set(came_from.values())
    for at, (old, new) in enumerate(pairs):
        if at in came_from:
            yield gone[came_from[at]], new, True
        elif at not in sources:
            yield old, new, False


def _likeness(one: set[Hashable], other: set[Hashable]) -> float:
    return 2 * len(one & other) / (len(one) + len(other) or 1)
