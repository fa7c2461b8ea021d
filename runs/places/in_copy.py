import asyncio
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from pathlib import Path

from agents.driver import Driver
from agents.drivers import DRIVERS
from core import background
from core.confinement.rules import Access, Confinement
from core.errors import Refusal, WrongState
from core.names import some_of
from core.redaction import show_controls
from runs import selectors
from runs.copies.copy import Copy, copy_set_aside, delete_tree, kept_copy_of
from runs.copies.merging import merge
from runs.copies.redirect import command_for_copy, text_for_copy
from runs.copies.repositories import Repository
from runs.copies.rewrite import Clash, require_whole
from runs.copies.survey import Extent, Others
from runs.copies.trees import Snapshot, Transition, is_mark, is_within
from runs.limits import RUN_LIMITS
from runs.machine import Stage
from runs.models import Run
from runs.models.parts import Foundation, SnapshotIds
from runs.places.base import Discarding, Merging
from runs.places.bounds import confinement_around
from runs.places.tracked import Tracked
from runs.review.evidence import with_both_sides
from runs.review.warnings import Evidence


class InCopy(Tracked):
    """The agent works in a private copy, and nothing reaches the operator's folder before Accept."""

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self.path = Path(run.copy or run.workspace)
        self.lock = None
        self._copy = Copy(run.id, self.path, self.store)
        self.own_state = self._copy.home
        self.original = self.folder

    # Preparing

    async def make_room(self) -> None:
        await self.store.do(self._copy.top.mkdir, parents=True, exist_ok=True)

    async def take_base(self) -> None:
        await self.store.do(require_whole, self.folder)
        # An ignored file counts only if it is itself a deliverable. One inside a deliverable folder may be a secret.
        folder = await self.store.do(self.store.of_folder, self.folder, Extent(self._deliverables))
        self.ids.base = (await self.store.do(self._with_work_of, self.run.stacking.builds_on, folder)).id
        self.ids.watched = folder.id

    async def prepare(self) -> None:
        # After a try that did not get as far as the agent, the operator may have mended the folder.
        if self.ids.origin or not self.ids.base:
            await self.take_base()
        self.ids.origin = self.ids.base
        self.ids.before_checks = ""
        await self.store.do(self._fill_copy, self.ids.base)

    async def note_set_up(self) -> None:
        extent = Extent(await self.store.do(self._known_paths), Others.NO_LARGE_ONES)
        self.ids.start = (await self.store.do(self._copy.snapshot, extent)).id

    # Working

    async def take_up_again(self) -> None:
        await self._rebuild_if_deleted()
        await self._clear_up_after_checks()

    async def forget_result(self) -> None:
        await super().forget_result()
        if not self.ids.watched:
            with suppress(Refusal):
                self.ids.watched = (await self.store.do(self._folder_now)).id

    async def take_result(self) -> None:
        if self.run.stage == Stage.PREPARE or not self.run.copy:
            return
        await self._note_what_changed_in_the_folder()
        # If someone has deleted the copy, the last result is all there is.
        if not self.ids.result or await self.exists():
            await super().take_result()

    def agents_confinement(self) -> Confinement:
        top = self._copy.top
        repository = Repository.of(self.folder)
        # The copy borrows its history from the operator's repository, and the rules from above the folder lie over it.
        needed = [top.parent, *([repository.git_folder / "objects"] if repository else [])]
        return confinement_around(self.run, works_in=top).granting(Access.READ, needed)

    def text_here(self, text: str) -> str:
        return text_for_copy(text, folder=self.folder, copy=self.path)

    # Verifying

    def checks_confinement(self) -> Confinement:
        """A program may have the folder's code installed, and a check must not pass on that."""
        return self.agents_confinement().replacing(self.folder, by=self.path)

    def command_here(self, command: str) -> str:
        return command_for_copy(command, folder=self.folder, copy=self.path)

    @asynccontextmanager
    async def for_checks(self) -> AsyncIterator[None]:
        """If the checks are broken off, whatever next looks at the copy clears up after them."""
        if self.is_agent_still_writing:
            # What the checks leave cannot be told from the agent's work then, so all of it counts.
            yield
            await self.take_result()
            return
        self.ids.before_checks = (await self.store.do(self._as_seen)).id
        yield
        has_new_deliverables = await self._clear_up_after_checks()
        if has_new_deliverables:
            await self.take_result()

    async def files_with_both_sides(self) -> list[str]:
        def find() -> list[str]:
            return with_both_sides(self.store, self.store[self.ids.base], self.store[self.ids.result])

        return await self.store.do(find) if self.ids.result else []

    # Ending

    async def is_edited_since_result(self) -> bool:
        def differs() -> bool:
            return self._are_snapshots_lost() or self._result_now().files != self.store[self.ids.result].files

        return not self.ids.result or (await self.exists() and await self.store.do(differs))

    async def merging(self, foundations: Sequence[Foundation] = ()) -> Merging:
        if not self.ids.result:
            raise WrongState(self.run.changes.get("note") or "The run's files could not be read.")
        await self.store.do(require_whole, self.folder)
        return await self.store.do(self._merging, foundations)

    async def catching_up(self, merged: Snapshot) -> Transition:
        """What its set-up made stays."""
        await self.take_up_again()
        if not await self.exists():
            raise WrongState("The run's copy is gone; reject the run, and try the goal again.")

        def work_out() -> Transition:
            seen = self._as_seen(also=merged.files)
            news = {path: merged.files.get(path) for path in self.store[self.ids.result].paths_unlike(merged)}
            return Transition(seen, self.store.with_notes(self.store.changed(seen, news), merged.notes))

        return await self.store.do(work_out)

    async def discarding(self) -> Discarding:
        await self.take_result()
        return Discarding(words="Its copy is dropped.")

    async def release(self) -> None:
        is_worth_keeping = await asyncio.to_thread(self._holds_more_than_the_result)
        with suppress(OSError):
            if is_worth_keeping:
                self.run.remarks.kept_copy = str(await asyncio.to_thread(self._copy.keep))
            aside = await asyncio.to_thread(copy_set_aside, self.run.id)
            background.spawn(asyncio.to_thread(delete_tree, aside))
        self.run.copy = ""
        await super().release()

    async def forget(self) -> None:
        self.run.copy = ""
        await super().forget()
        background.spawn(asyncio.to_thread(delete_tree, kept_copy_of(self.run.id)))

    @property
    def _deliverables(self) -> list[str]:
        return self.run.verification.deliverables

    async def _rebuild_if_deleted(self) -> None:
        """It is made again from the last result, though without its set-up."""
        if self.ids.result and not await self.exists():
            await self.store.do(self._fill_copy, self.ids.result)

    async def _refresh_result(self) -> None:
        if await self.store.do(self._are_snapshots_lost):
            base = await self.store.do(self._stand_in_for_base)
            self.run.snapshots = SnapshotIds(base=base.id, origin=base.id, start=base.id)
        await self._clear_up_after_checks()
        await super()._refresh_result()

    async def _clear_up_after_checks(self) -> bool:
        """What checks leave is not the work, unless it is a deliverable. Says whether they changed one of those."""
        if not self.ids.before_checks:
            return False
        before = await self.store.do(self.store.__getitem__, self.ids.before_checks)
        after = await self.store.do(self._as_seen, also=before.files)
        changed = before.paths_unlike(after)
        leftovers = [path for path in changed if not is_within(path, self._deliverables)]
        await self.store.do(self._copy.put_back, leftovers, as_in=before)
        self.ids.start = (await self.store.do(self._start_with_ignored_leftovers, before, after)).id
        self.ids.before_checks = ""
        edited = [show_controls(path) for path in leftovers if path in before.files and not is_mark(path)]
        self.run.verification.edited_by_checks = edited[: RUN_LIMITS.files]
        return leftovers != changed

    async def _note_what_changed_in_the_folder(self) -> None:
        if not self.ids.watched:
            return
        remarks = self.run.remarks
        with suppress(Refusal):
            landed = await background.in_database(selectors.landed_since, self.run)
            changed = await self.store.do(self._changed_in_folder, landed)
            remarks.changed_meanwhile = sorted({*remarks.changed_meanwhile, *changed})[: RUN_LIMITS.files]
        self.ids.watched = ""

    def _fill_copy(self, snapshot_id: str) -> None:
        # A run of an agent that this version does not know can still be accepted.
        driver = DRIVERS.get(self.run.agent, Driver)
        self._copy.create(self.folder, self.store[snapshot_id], rule_files=driver.rule_files, litter=driver.litter)

    def _with_work_of(self, foundations: Sequence[Foundation], folder: Snapshot) -> Snapshot:
        """The folder as it would be with these accepted."""
        for one in foundations:
            merged = merge(self.store, base=self.store[one["base"]], folder=folder, run=self.store[one["result"]])
            if merged.clashes:
                problem = f"The work that it builds on clashes in {some_of(merged.clashes)}; accept that work first."
                raise Clash(problem, merged.clashes)
            notes = replace(folder.notes, permissions=folder.notes.permissions | merged.merged.notes.permissions)
            folder = self.store.with_notes(merged.merged, notes)
        return folder

    def _merging(self, foundations: Sequence[Foundation]) -> Merging:
        base = self.store[self.ids.base]
        result = self.store[self.ids.result]
        folder = self._with_work_of(foundations, self._folder_now(also=base.files))
        merged = merge(self.store, base=base, folder=folder, run=result)
        unchecked = self.store[self.ids.checked].paths_unlike(merged.merged) if self.ids.checked else None
        return Merging(folder, merged.merged, merged.clashes, base.paths_unlike(result), unchecked, foundations)

    def _folder_now(self, also: Iterable[str] = ()) -> Snapshot:
        return self.store.of_folder_at_any_size(self.folder, known={*also, *self._deliverables})

    def _known_paths(self) -> set[str]:
        """A deliverable counts even if it is ignored, as a built package often is, or it would be lost."""
        return {*self.store[self.ids.base].files, *self._deliverables, *(f"{path}/" for path in self._deliverables)}

    def _as_found(self) -> Snapshot:
        """The set-up command has run by then, so this can differ from the base."""
        return self.store[self.ids.start]

    def _as_seen(self, also: Iterable[str] = ()) -> Snapshot:
        known = {*self._known_paths(), *also}
        return self._copy.snapshot(Extent(known, Others.ALL, left_out=self._as_found().notes.left_out))

    def _result_now(self) -> Snapshot:
        seen = self._as_seen()
        base = self.store[self.ids.base]
        start = self._as_found()
        # What the set-up left is not the run's work, unless it has been changed since.
        from_set_up = self.store[self.ids.origin].paths_unlike(start)
        untouched = [path for path in from_set_up if seen.files.get(path) == start.files.get(path)]
        undone = {path: base.files.get(path) for path in untouched if path not in self._deliverables}
        return self._only_work(self.store.changed(seen, undone), always=self._deliverables)

    def _evidence(self, base: Snapshot, result: Snapshot) -> Evidence:
        branches = self._copy.commits_left_behind(beside=self.store[self.ids.origin].notes.head)
        return replace(super()._evidence(base, result), commits_left_behind=branches)

    def _start_with_ignored_leftovers(self, before: Snapshot, after: Snapshot) -> Snapshot:
        """Ignored files that only the checks wrote, such as caches, count as if they had always been there."""
        start = self._as_found()
        stamps = start.notes.stamps
        untouched = [path for path in after.notes.stamps if before.notes.stamps.get(path) == stamps.get(path)]
        restamped = stamps | {path: after.notes.stamps[path] for path in untouched}
        return start if restamped == stamps else self.store.with_notes(start, replace(start.notes, stamps=restamped))

    def _changed_in_folder(self, landed: Sequence[Run]) -> list[str]:
        """A file that is as the Accept or the Undo of another run left it is no cause for alarm."""
        watched = self.store[self.ids.watched]
        now = self._folder_now(also=watched.files)
        changed = {path for path in watched.paths_unlike(now) if not is_mark(path)}
        for other in landed if changed else ():
            assert other.snapshots
            before = self.store[other.snapshots.before]
            after = self.store[other.snapshots.after]
            as_left = before if other.is_undone else after
            changed -= set(before.paths_unlike(after)).difference(as_left.paths_unlike(now))
        return list(map(show_controls, changed))

    def _are_snapshots_lost(self) -> bool:
        return not self.store.holds(self.ids.base)

    def _stand_in_for_base(self) -> Snapshot:
        """The folder as it is now, without the files that the copy lacks, so that Accept deletes none of those."""
        folder = self._folder_now()
        seen = self._copy.snapshot(Extent(folder.files, Others.NO_LARGE_ONES))
        base = self.store.changed(folder, dict.fromkeys(folder.files.keys() - seen.files.keys()))
        return self.store.with_notes(base, replace(seen.notes, head=folder.notes.head, is_stand_in=True))

    def _holds_more_than_the_result(self) -> bool:
        if self.run.stage == Stage.PREPARE or not (self.run.copy and self.path.is_dir()):
            return False
        if not (self.ids.result and self.store.holds(self.ids.result)):
            return True
        return bool(self.run.left_in_its_copy or self.store[self.ids.result].notes.left_out)
