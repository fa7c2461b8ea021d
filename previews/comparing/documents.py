"""How two versions of a document differ. Call `comparison_of` on the server's loop."""

import asyncio
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple
from weakref import WeakValueDictionary

from cachetools import LRUCache

from core import background
from previews.comparing.alignment import Pair, aligned, with_moves
from previews.comparing.grids import Grids
from previews.comparing.prose import changed_lines, content_of, words_of
from previews.comparing.sections import Section, as_added, as_removed
from previews.kinds import suffix_of
from previews.reading.model import Part, Reading
from previews.reading.readings import reading_of
from previews.sources import Source

MOST_LINES_REMEMBERED = 200_000
# A sheet with a new name is the old one if it has kept this share of its words.
LEAST_KEPT_BY_A_RENAMED_SHEET = 0.5


class Version(NamedTuple):
    source: Source
    path: str


@dataclass
class Comparison:
    # Only those that changed.
    sections: list[Section] = field(default_factory=list)
    # The cells whose formulas are gone, such as "Budget!D7", and what else is, such as "2 pictures".
    flattened: list[str] = field(default_factory=list)
    lost: list[str] = field(default_factory=list)
    # The cells whose formulas did not follow a change of rows or columns.
    stale: list[str] = field(default_factory=list)
    # The names of the pictures that can be drawn.
    pictures: set[str] = field(default_factory=set)

    @property
    def size(self) -> int:
        return min(1 + sum(len(section.lines) for section in self.sections), MOST_LINES_REMEMBERED)


_known: LRUCache[Hashable, Comparison] = LRUCache(MOST_LINES_REMEMBERED, getsizeof=lambda one: one.size)
_being_compared: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()


async def comparison_of(old: Version, new: Version) -> Comparison:
    """It raises `Unreadable`."""
    key = await asyncio.to_thread(
        lambda: tuple((suffix_of(path), source.version(path)) for source, path in (old, new))
    )
    async with _being_compared.setdefault(key, asyncio.Lock()):
        if not (found := _known.get(key)):
            # If one cannot be read, the other goes on with nobody waiting for it.
            readings = await asyncio.gather(*(background.spawn(reading_of(*one)) for one in (old, new)))
            found = _known[key] = await asyncio.to_thread(compared, *readings)
    return found


def compared(old: Reading, new: Reading) -> Comparison:
    comparison = Comparison(pictures={*old.pictures, *new.pictures})
    is_deck = any(part.is_slide for part in (*old.parts, *new.parts))
    pairs, moved = (
        _paired_slides(old.parts, new.parts) if is_deck else (list(_paired_by_name(old.parts, new.parts)), set())
    )
    sheets = {before.name: Grids(before, after) for before, after in pairs if before and after and after.is_grid}
    for before, after in pairs:
        if before and after:
            section = _changes_in(before, after, sheets, has_moved=after.name in moved)
            if section.lines or section.news or section.remarks:
                comparison.sections.append(section)
            if after.is_grid:
                comparison.flattened += [f"{after.name}!{spot}" for spot in sheets[before.name].flattened()]
                comparison.stale += [f"{after.name}!{spot}" for spot in sheets[before.name].stale]
        elif after:
            comparison.sections.append(as_added(after))
        elif before:
            comparison.sections.append(as_removed(before))
            comparison.lost += [f"the sheet {before.name}"] if before.is_grid else []
    for kind, count in old.contents.items():
        if (gone := count - new.contents.get(kind, 0)) > 0:
            comparison.lost.append(f"{gone} {kind}{'s' * (gone > 1)}")
    return comparison


def _changes_in(before: Part, after: Part, sheets: dict[str, Grids], *, has_moved: bool) -> Section:
    if after.is_grid:
        section = sheets[before.name].section(sheets)
    else:
        section = Section(after, list(changed_lines(before.blocks, after.blocks)))
    news = []
    if before.name != after.name and (after.is_grid or has_moved):
        news.append(f"Was {before.name}")
    if before.is_hidden != after.is_hidden:
        news.append("Now hidden" if after.is_hidden else "No longer hidden")
    return replace(section, news=", ".join(news))


def _paired_by_name(old: list[Part], new: list[Part]) -> Iterator[Pair[Part]]:
    left = {(part.name, part.is_grid): part for part in old}
    gone = [part for key, part in left.items() if part.is_grid and key not in {(one.name, one.is_grid) for one in new}]
    for part in new:
        before = left.get((part.name, part.is_grid)) or next((one for one in gone if _is_renamed(one, part)), None)
        if before:
            del left[before.name, before.is_grid]
            gone = [one for one in gone if one is not before]
        yield before, part
    yield from ((part, None) for part in left.values())


def _is_renamed(before: Part, after: Part) -> bool:
    words = _words_of(before)
    return after.is_grid and len(words & _words_of(after)) >= LEAST_KEPT_BY_A_RENAMED_SHEET * len(words)


def _paired_slides(old: list[Part], new: list[Part]) -> tuple[list[Pair[Part]], set[str]]:
    """A slide's name is only its number, which changes with each one that is added before it.

    It also gives the names of those that were moved.
    """
    keys = [lambda slide: tuple(map(content_of, slide.blocks)), lambda slide: tuple(map(content_of, slide.blocks[:1]))]
    pairs = aligned(old, new, keys=keys, features=_words_of)
    moves = with_moves(pairs, key=keys[1], features=_words_of)
    found = list(moves)
    return [(before, after) for before, after, _ in found], {
        one.name for _, one, has_moved in found if one and has_moved
    }


def _words_of(part: Part) -> set[Hashable]:
    return {word for block in part.blocks for word in words_of(block)}
