"""A throwaway copy of a run's result. Nothing that a command does there reaches the result, or counts as an edit."""

import asyncio
import os
from copy import deepcopy
from typing import TypeVar

from core.confinement.methods import method_here
from core.confinement.rules import Access, Confinement
from core.errors import WrongState
from runs.copies.cloning import duplicate
from runs.copies.copy import Copy, copy_path_for, delete_tree
from runs.copies.reach import Reach
from runs.copies.survey import Extent, Others
from runs.copies.trees import Snapshot, is_behind_link
from runs.models import Run
from runs.places.choice import place_of
from runs.places.in_copy import InCopy
from runs.places.tracked import Tracked


class Bench(InCopy):
    """The run as if it worked there. It is confined wherever this computer can, whatever its agent was allowed."""

    def __init__(self, moved: Run, *, made_from: Tracked) -> None:
        super().__init__(moved)
        self.made_from = made_from

    def agents_confinement(self) -> Confinement:
        # Installed packages name the copy that they were installed in.
        first_copy = [self.made_from.copy.top] if isinstance(self.made_from, InCopy) else []
        return super().agents_confinement().granting(Access.READ, first_copy)

    def checks_confinement(self) -> Confinement:
        """One that was made from the folder has links into it, so that cannot be hidden."""
        return super().checks_confinement() if isinstance(self.made_from, InCopy) else self.agents_confinement()


B = TypeVar("B", bound=Bench)


async def bench_for(run: Run, *, purpose: str, kind: type[B]) -> B:
    """It makes the copy, or brings it back to the result. Hold the run's lock, and let nothing run there meanwhile."""
    place = place_of(run)
    assert isinstance(place, Tracked)
    copy = await (_from_the_copy(place, purpose) if isinstance(place, InCopy) else _from_the_folder(place, purpose))
    moved = deepcopy(run)
    moved.copy = str(copy.path)
    moved.surroundings.confined = bool(await asyncio.to_thread(method_here))
    return kind(moved, made_from=place)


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
