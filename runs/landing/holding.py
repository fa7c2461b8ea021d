"""A lock on a folder and on all that is in it. Folders that do not overlap do not wait for each other."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from runs.copies.trees import overlap

# Each event is set when its folder is let go.
_held: dict[Path, asyncio.Event] = {}


@asynccontextmanager
async def holding(folder: Path) -> AsyncIterator[None]:
    while in_the_way := [let_go for other, let_go in _held.items() if overlap(other, folder)]:
        await in_the_way[0].wait()
    _held[folder] = asyncio.Event()
    try:
        yield
    finally:
        _held.pop(folder).set()
