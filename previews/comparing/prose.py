"""The paragraphs, rows and pictures that changed in a text."""

from collections.abc import Hashable, Iterator

from previews.comparing.alignment import aligned, with_moves
from previews.comparing.sections import Line
from previews.reading.model import Block, Style


def changed_lines(old: list[Block], new: list[Block]) -> Iterator[Line]:
    """A change is labelled with the heading above it, and a changed row comes with its table's first."""
    heading = ""
    first_row = None
    pairs = aligned(old, new, keys=[content_of], features=words_of)
    for before, after, has_moved in with_moves(pairs, key=content_of, features=words_of):
        block = after or before
        assert block
        is_same = before and after and not has_moved and content_of(before) == content_of(after)
        if block.style is Style.HEADING:
            heading = block.text if is_same else ""
        if block.style is not Style.ROW or block.level == 1:
            first_row = block if is_same and block.style is Style.ROW else None
        if is_same:
            continue
        lines = [Line(first_row, first_row)] if first_row else []
        if before and after and _shape_of(before) != _shape_of(after):
            lines += [Line(before, None), Line(None, after)]
        else:
            lines.append(Line(before, after))
        yield lines[0]._replace(label=f"Moved here{heading and ', under '}{heading}" if has_moved else heading)
        yield from lines[1:]
        heading = ""
        first_row = None


def content_of(block: Block) -> Hashable:
    """Where its lines break does not count, and neither does its formatting."""
    return " ".join(block.text.split()), block.cells, block.picture


def words_of(block: Block) -> set[Hashable]:
    return {word for text in (block.text, *(cell.text for cell in block.cells)) for word in text.casefold().split()}


def _shape_of(block: Block) -> Style:
    return block.style if block.style in (Style.ROW, Style.PICTURE) else Style.PARAGRAPH
