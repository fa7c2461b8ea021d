"""What a page shows of a file, or of how it changed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from previews.reading.model import Block, Part


class Line(NamedTuple):
    """A block as it was and as it is. One that is the same has the same on both sides."""

    old: Block | None
    new: Block | None
    # Where it stands, in words, and its address if it is a cell.
    label: str = ""
    spot: str = ""

    @property
    def block(self) -> Block:
        found = self.new or self.old
        assert found
        return found

    @property
    def kind(self) -> str:
        if self.old and self.new:
            return "same" if self.old is self.new else "changed"
        return "added" if self.new else "removed"


@dataclass(frozen=True)
class Section:
    part: Part
    lines: Sequence[Line]
    # What happened to it as a whole, such as "Added".
    news: str = ""
    remarks: Sequence[str] = ()
    # Its lines are rows of a sheet, and not a list of changes to one.
    is_grid: bool = False


def as_it_is(part: Part) -> Section:
    return Section(part, [Line(block, block) for block in part.blocks], is_grid=part.is_grid)


def as_added(part: Part) -> Section:
    return Section(part, [Line(None, block) for block in part.blocks], news="Added", is_grid=part.is_grid)


def as_removed(part: Part) -> Section:
    return Section(part, [Line(block, None) for block in part.blocks], news="Removed", is_grid=part.is_grid)
