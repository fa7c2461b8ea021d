"""A throwaway copy of a run's result. Nothing that a command does there reaches the result, or counts as an edit."""

import asyncio
import os
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path

from core.confinement.methods import method_here
from core.confinement.rules import Access, Confinement
from core.errors import WrongState
from runs import machine
from runs.copies.cloning import duplicate
from runs.copies.copy import Copy, copy_path_for, delete_tree
from runs.copies.reach import Reach
from runs.copies.survey import Extent, Others
from runs.copies.trees import Snapshot, is_behind_link
from runs.models import Run
from runs.places.bounds import variables_of
from runs.places.choice import place_of
from runs.places.in_copy import InCopy
from runs.places.tracked import Tracked
from runs.verifying.commands import in_a_shell


@dataclass(frozen=True)
class Launch:
    argv: list[str]
    folder: Path
    variables: dict[str, str]
    # It is confined wherever this computer can, whatever the run's agent was allowed.
    confinement: Confinement | None


def require_tryable(run: Run) -> None:
    machine.require(run.state, machine.IN_HAND)
    if not run.has_result:
        raise WrongState("This run has no result to try; resume it first.")


async def launch_for(command: str, run: Run, *, purpose: str, port: int) -> Launch:
    """It makes the copy, or brings it back to the result. Hold the run's lock, and let nothing run there meanwhile."""
    place = place_of(run)
    assert isinstance(place, Tracked)
    bench = await (_from_the_copy(place, purpose) if isinstance(place, InCopy) else _from_the_folder(place, purpose))
    moved = deepcopy(run)
    moved.copy = str(bench.path)
    moved.surroundings.port = port
    moved.surroundings.confined = bool(await asyncio.to_thread(method_here))
    there = InCopy(moved)
    confinement = await asyncio.to_thread(_confinement, there, run) if moved.surroundings.confined else None
    return Launch(await in_a_shell(there.command_here(command)), bench.path, variables_of(moved), confinement)


async def _from_the_copy(place: InCopy, purpose: str) -> Copy:
    """It also gets what the set-up command installed."""
    await place.take_up_again()
    original = place.copy
    top = original.home / purpose / original.top.name
    bench = Copy(
        original.run_id, Reach(top / original.path.relative_to(original.top), original.reach.height), place.store
    )
    if await asyncio.to_thread(bench.path.is_dir):
        await place.store.do(_put_back, bench, await place.store.do(place.as_seen))
    else:
        await asyncio.to_thread(delete_tree, top.parent)
        await asyncio.to_thread(duplicate, original.top, top)
    return bench


async def _from_the_folder(place: Tracked, purpose: str) -> Copy:
    """The folder's ignored files may be of any size, so it gets links to them."""
    bench = Copy(place.run.id, Reach(copy_path_for(place.run.id, place.folder, None, purpose)), place.store)
    result = await place.read(place.ids.result)

    def fill() -> None:
        bench.path.mkdir(parents=True, exist_ok=True)
        _put_back(bench, result)
        for path in result.notes.ignored:
            link = bench.path / path
            if not (os.path.lexists(link) or is_behind_link(bench.path, path)) and link.parent.is_dir():
                link.symlink_to(place.folder / path)

    await place.store.do(fill)
    return bench


def _put_back(bench: Copy, wanted: Snapshot) -> None:
    if bench.path.resolve() != bench.path:
        raise WrongState("A command has put a link in the place of its own folder, so nothing more can be tried here.")
    bench.put_back(bench.snapshot(Extent(wanted.files, Others.NO_LARGE_ONES)).paths_unlike(wanted), as_in=wanted)


def _confinement(there: InCopy, run: Run) -> Confinement:
    if not run.is_in_copy:
        return there.agents_confinement()
    # Installed packages name the copy that they were installed in.
    return there.checks_confinement().granting(Access.READ, [InCopy(run).copy.top])
