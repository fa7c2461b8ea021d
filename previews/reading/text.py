"""A file as plain text, for an agent, a script or a search. Call it on the server's loop."""

import asyncio
from collections.abc import Iterator

from core.text import excerpt_of
from previews.reading import limits
from previews.reading.model import Block, Cell, Part, Reading, Style, Unreadable, letters_of
from previews.reading.readings import needs_a_process, reading_of
from previews.sources import Source


async def text_of(source: Source, path: str) -> str:
    """It raises `Unreadable`."""
    if needs_a_process(path):
        return await asyncio.to_thread(_as_text, await reading_of(source, path))
    excerpt = await asyncio.to_thread(lambda: excerpt_of(source.open(path), limits.LARGEST_PLAIN_FILE))
    if not excerpt:
        raise Unreadable("This file holds no text that can be read here.")
    if excerpt.is_cut:
        raise Unreadable(
            f"This file is over {limits.LARGEST_PLAIN_FILE // 2**20} MiB, which is too large to read here."
        )
    return excerpt.text


def with_its_formula(cell: Cell) -> str:
    return f"{cell.text} ({cell.formula})" if cell.text and cell.formula else cell.text or cell.formula


def _as_text(reading: Reading) -> str:
    return "\n\n".join("\n".join(_lines_of(part)) for part in reading.parts)


def _lines_of(part: Part) -> Iterator[str]:
    if part.name:
        yield f"# {'Sheet ' * part.is_grid}{part.name}{' (hidden)' * part.is_hidden}"
    for block in part.blocks:
        yield _row_of_a_sheet(block) if part.is_grid else _line_for(block)


def _row_of_a_sheet(row: Block) -> str:
    return " | ".join(f"{letters_of(cell.column)}{row.level}: {with_its_formula(cell)}" for cell in row.cells)


def _line_for(block: Block) -> str:
    match block.style:
        case Style.ROW:
            return " | ".join(cell.text.replace("\n", " ") for cell in block.cells)
        case Style.PICTURE:
            return f"[Picture: {block.text}]" if block.text else "[Picture]"
        case Style.ITEM:
            return f"{'  ' * (block.level - 1)}{block.marker} {block.text}"
        case Style.NOTE:
            return f"Notes: {block.text}"
        case _:
            return block.text
