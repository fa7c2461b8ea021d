"""The operator's folder, as a destination. Accept, Reject and Undo change it only through this."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path

from core import background
from core.caller import Caller
from core.errors import Busy
from core.names import some_of
from core.redaction import show_controls
from runs import machine, selectors
from runs.copies.committing import NotCommitted, commit
from runs.copies.rewrite import Clash, require_whole
from runs.copies.store import SnapshotStore
from runs.copies.taking_back import TakingBack
from runs.copies.trees import Transition
from runs.landing import changing
from runs.landing.base import Destination
from runs.landing.changing import Outcome
from runs.landing.holding import holding
from runs.landing.open_files import require_closed
from runs.machine import Move
from runs.models import Run
from runs.models.parts import Remarks
from runs.places.base import Merging
from runs.places.choice import place_of
from runs.records import Record


class FolderDestination(Destination):
    def __init__(self, record: Record) -> None:
        super().__init__(record)
        self._folder = Path(self.run.workspace)
        self._store = SnapshotStore.of(self._folder, self.run.id)

    @asynccontextmanager
    async def held(self) -> AsyncIterator[None]:
        async with holding(self._folder):
            await changing.repair(self.record)
            yield

    async def merging(self) -> Merging | None:
        merging = await place_of(self.run).merging()
        if merging is None:
            return None
        # This comes first, since a file that is being written would clash again however that were resolved.
        await asyncio.to_thread(require_closed, self._folder, merging.touched)
        remarks = self.run.remarks
        remarks.clashes = list(map(show_controls, merging.clashes))
        if merging.clashes:
            remarks.clash_with = await self._other_side_of(merging)
            await self.record.store()
            clash = f"The run's changes to {some_of(merging.clashes)} clash with {remarks.clash_with}"
            raise Clash(f"{clash}; have the agent resolve that.", merging.clashes)
        return merging

    async def receive(self, merging: Merging | None, move: Move, caller: Caller, *, reason: str = "") -> None:
        ids = self.run.snapshots
        files = None
        if ids and merging:
            ids = replace(ids, before=merging.folder.id, after=merging.merged.id)
            files = Transition(merging.folder, merging.merged)
        elif ids and ids.result:
            ids = replace(ids, before=ids.base, after=ids.result)
        await self._change(files, Outcome(move.name, done=True, reason=reason, snapshots=ids), caller)

    async def give_back(self, taking_back: TakingBack | None, outcome: Outcome, caller: Caller) -> None:
        await self._change(taking_back.files if taking_back else None, outcome, caller)

    async def commit(self) -> None:
        ids = self.run.snapshots
        if not (ids and ids.after):
            raise NotCommitted("This run has no snapshots to tell its files by.")
        await commit(self._store, self._folder, before=ids.before, after=ids.after, message=self.run.title or "A goal")

    async def _change(self, files: Transition | None, outcome: Outcome, caller: Caller) -> None:
        machine.require_move(self.run.state, Move[outcome.move])
        if files is None or files.is_empty:
            await changing.take(self.record, outcome, caller)
        else:
            await self._require_nobody_at_work()
            await asyncio.to_thread(require_whole, self._folder)
            await asyncio.to_thread(require_closed, self._folder, files.old.paths_unlike(files.new))
            await changing.rewrite(self.record, self._folder, files, outcome, caller)
        await changing.release(self.record)

    async def _require_nobody_at_work(self) -> None:
        """A run in the folder would count these files as its own work, and its Reject would take them back."""
        for other in await background.in_database(list, selectors.open_runs().filter(state__in=machine.LIVE)):
            if other.id != self.run.id and place_of(other).is_locking(self._folder):
                raise Busy(f'The run of "{other.title[:100]}" is at work in this folder; pause it or wait for it.')

    async def _other_side_of(self, merging: Merging) -> str:
        """Whose changes the run's clash with, in words."""
        unexplained = set(merging.clashes)
        sides = []
        for other in await background.in_database(selectors.landed_since, self.run):
            theirs = await self._store.do(self._paths_changed_by, other)
            if not theirs.isdisjoint(merging.clashes):
                unexplained -= theirs
                sides.append(f'the {"undoing" if other.is_undone else "accepted work"} of "{other.title[:100]}"')
        if unexplained:
            sides.append(Remarks.clash_with)
        return " and ".join(sides)

    def _paths_changed_by(self, landed: Run) -> set[str]:
        ids = landed.snapshots
        if not (ids and self._store.holds(ids.before) and self._store.holds(ids.after)):
            return set()
        return set(self._store[ids.before].paths_unlike(self._store[ids.after]))
