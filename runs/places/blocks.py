"""Notes on a run where its confinement stopped a command, so that its page can say so and offer a way on."""

import asyncio
from dataclasses import dataclass
from pathlib import Path

from core.confinement.blocked import blocked_folders
from core.confinement.rules import Confinement, real
from runs.limits import RUN_LIMITS
from runs.models import Run
from runs.places.bounds import why_never_writable


@dataclass(frozen=True)
class Block:
    folder: str
    # Why the operator cannot allow it, if they cannot.
    obstacle: str


async def note_blocks(run: Run, output: str, confinement: Confinement) -> bool:
    """Says whether there was a new one."""
    found = map(str, await asyncio.to_thread(blocked_folders, output, confinement))
    before = run.surroundings.blocked
    run.surroundings.blocked = list(dict.fromkeys([*before, *found]))[: RUN_LIMITS.blocked_folders]
    return len(run.surroundings.blocked) > len(before)


def blocks_of(run: Run) -> list[Block]:
    """It reads the disk."""
    return [Block(folder, _obstacle_to_allowing(Path(folder), run)) for folder in run.surroundings.blocked]


def _obstacle_to_allowing(folder: Path, run: Run) -> str:
    if problem := why_never_writable(folder, workspace=Path(run.workspace), is_in_copy=run.is_in_copy):
        return problem
    if folder == real(Path("/tmp")):
        return "All your programs share that folder, and the run has a temporary folder of its own."
    # One click must not undo the confinement because of one stray write.
    return "That would open your whole home folder." if Path.home().resolve().is_relative_to(folder) else ""
