"""The throwaway copy in which the examiner works, and in which we repeat its commands."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path

from core import background
from core.confinement.methods import method_here
from core.confinement.rules import Confinement
from core.errors import WrongState
from runs.copies.copy import FOR_THE_EXAMINER, copies_folder, delete_tree
from runs.copies.restoring import restore
from runs.models import Run
from runs.places.bench import Bench, bench_for
from runs.places.bounds import temporary_folder_of
from runs.places.in_copy import InCopy


class Workbench(Bench):
    """It has a temporary folder of its own, and none of the further folders that the worker may write to."""

    is_used = False

    def agents_confinement(self) -> Confinement:
        self.run.terms.also_writable = []
        temporary = _temporary_folder_of(self.run)
        temporary.mkdir(parents=True, exist_ok=True)
        return replace(super().agents_confinement(), temporary=temporary)

    async def take_clean(self) -> None:
        """Call it before each use. Whatever the use before has left behind goes, so that it can prove nothing."""
        if self.is_used and isinstance(self.made_from, InCopy):
            await background.uninterrupted(asyncio.to_thread(self._restore_from, self.made_from.copy.top))
        elif self.is_used:
            await asyncio.to_thread(_delete, self.run)
            await bench_for(self.made_from.run, purpose=FOR_THE_EXAMINER, kind=Bench)
        await asyncio.to_thread(self._mark.touch)
        self.is_used = True

    @property
    def _mark(self) -> Path:
        """Its time is that at which the copy was last clean. It lies where nothing confined can write."""
        return _folder_of(self.run) / f"{self.copy.top.name}.clean"

    def _restore_from(self, original: Path) -> None:
        delete_tree(_temporary_folder_of(self.run))
        restore(self.copy.top, original=original, untouched_before=self._mark.stat().st_ctime_ns)


@asynccontextmanager
async def workbench_for(run: Run) -> AsyncIterator[Workbench]:
    if not run.has_result:
        raise WrongState("The folder has no snapshots, so no copy could be made for it.")
    if not await asyncio.to_thread(method_here):
        raise WrongState("This computer cannot confine its commands. `mission-control doctor` gives the fix.")
    # A crash may have left one.
    await asyncio.to_thread(_delete, run)
    try:
        yield await background.uninterrupted(bench_for(run, purpose=FOR_THE_EXAMINER, kind=Workbench))
    finally:
        await background.uninterrupted(asyncio.to_thread(_delete, run))


def _delete(run: Run) -> None:
    delete_tree(_folder_of(run))
    delete_tree(_temporary_folder_of(run))


def _folder_of(run: Run) -> Path:
    return copies_folder() / str(run.id) / FOR_THE_EXAMINER


def _temporary_folder_of(run: Run) -> Path:
    """Its name is short, to leave room in the path of a socket."""
    return temporary_folder_of(run.id) / ".x"
