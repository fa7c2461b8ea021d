import asyncio
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from pathlib import Path

from core import background
from core.confinement.rules import Access, Confinement
from core.errors import InvalidPayload, WrongState
from core.names import some_of
from core.redaction import hide_our_tokens, show_controls, strip_controls
from runs.copies.copy import Copy, copy_set_aside, delete_tree, kept_copy_of
from runs.copies.merging import merge
from runs.copies.reach import Reach
from runs.copies.redirect import command_for_copy, text_for_copy
from runs.copies.rewrite import Clash, require_whole
from runs.copies.survey import Extent, Others
from runs.copies.trees import Snapshot, Transition, folders_above, is_mark, is_within
from runs.limits import RUN_LIMITS
from runs.machine import Stage
from runs.models import Run
from runs.models.parts import Foundation, SnapshotIds
from runs.places.base import Discarding, Merging
from runs.places.bounds import confinement_around, why_a_copy_would_leak
from runs.places.furnishing import bring_one_more, furnish
from runs.places.made_from import note_made_from
from runs.places.origins import reach_of, widest_reach
from runs.places.tracked import Tracked
from runs.places.watching import begin_to_watch, note_what_changed
from runs.repositories.repository import Repository
from runs.review.evidence import with_both_sides
from runs.review.warnings import Evidence


class InCopy(Tracked):
    """The agent works in a private copy, and nothing reaches the operator's folder before Accept."""

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self.path = Path(run.copy or run.workspace)
        self.lock = None
        self.own_state = self.copy.home
        self.original = self.folder

    # Preparing

    async def make_room(self) -> None:
        await self.store.do(self.copy.top.mkdir, parents=True, exist_ok=True)

    async def take_base(self) -> None:
        if self.run.calls_for_confinement and (problem := await asyncio.to_thread(why_a_copy_would_leak, self.folder)):
            raise InvalidPayload.for_fields({"workspace": problem})
        self.run.in_git.height = (await self.store.do(widest_reach, self.store, self.folder)).height
        # An ignored file counts only if it is itself a deliverable. One inside a deliverable folder may be a secret.
        found = await self.origin.at_the_start(self._deliverables)
        self.ids.base = (await self.store.do(self._with_work_of, self.run.stacking.builds_on, found)).id
        self.ids.made_from = self.ids.base
        self.ids.watched = ""
        await begin_to_watch(self, since=found)

    async def prepare(self) -> None:
        # After a try that did not get as far as the agent, the operator may have mended the folder.
        if self.ids.origin or not self.ids.base:
            await note_made_from(self.run)
            await self.take_base()
        content = await self._first_content()
        self.ids.origin = content.id
        self.ids.before_checks = ""
        await furnish(self.copy, content, self.origin)

    async def note_set_up(self) -> None:
        extent = Extent(await self.store.do(self._known_paths), Others.NO_LARGE_ONES)
        self.ids.start = (await self.store.do(self.copy.snapshot, extent)).id

    # Working

    async def take_up_again(self) -> None:
        await self._rebuild_if_deleted()
        await self._clear_up_after_checks()

    async def bring(self, group: str) -> None:
        # A copy that is still to be set up is made again, and gets the group then.
        if self.run.stage != Stage.PREPARE:
            before = await self.store.do(self.as_seen)
            base = await self.read(self.ids.base)
            await self.store.do(bring_one_more, group, copy=self.copy, origin=self.origin, snapshot=base)
            after = await self.store.do(self.as_seen)
            self.ids.start = (await self.store.do(self._start_with_ignored_leftovers, before, after)).id

    async def forget_result(self) -> None:
        await super().forget_result()
        await begin_to_watch(self)

    async def take_result(self) -> None:
        if self.run.stage == Stage.PREPARE or not self.run.copy:
            return
        await note_what_changed(self)
        # If someone has deleted the copy, the last result is all there is.
        if not self.ids.result or await self.exists():
            await super().take_result()

    def agents_confinement(self) -> Confinement:
        top = self.copy.top
        # The rules from above the folder lie over the copy.
        return confinement_around(self.run, works_in=top).granting(Access.READ, [top.parent])

    def text_here(self, text: str) -> str:
        return text_for_copy(text, folder=reach_of(self.run).top, copy=self.copy.reach.top)

    # Verifying

    def checks_confinement(self) -> Confinement:
        """A program may have the folder's code installed, and a check must not pass on that."""
        hiding = self.agents_confinement().replacing(reach_of(self.run).top, by=self.copy.reach.top)
        repository = Repository.of(self.folder)
        history = [repository.git_folder / "objects", *self.copy.history.borrowed_folders()] if repository else []
        return hiding.granting(Access.READ, history)

    def command_here(self, command: str) -> str:
        return command_for_copy(command, folder=reach_of(self.run).top, copy=self.copy.reach.top)

    @asynccontextmanager
    async def for_checks(self) -> AsyncIterator[None]:
        """If the checks are broken off, whatever next looks at the copy clears up after them."""
        if self.is_agent_still_writing:
            # What the checks leave cannot be told from the agent's work then, so all of it counts.
            yield
            await self.take_result()
            return
        self.ids.before_checks = (await self.store.do(self.as_seen)).id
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
            return self.are_snapshots_lost() or self._result_now().files != self.store[self.ids.result].files

        return not self.ids.result or (await self.exists() and await self.store.do(differs))

    async def merging(self, foundations: Sequence[Foundation] = ()) -> Merging:
        if not self.ids.result:
            raise WrongState(self.run.changes.get("note") or "The run's files could not be read.")
        await self.store.do(require_whole, reach_of(self.run).top)
        base = await self.read(self.ids.base)
        now = await self.origin.now({*base.files, *self._deliverables}, with_status=True)
        return await self.store.do(self._merging, now, foundations)

    async def catching_up(self, merged: Snapshot) -> Transition:
        """What its set-up made stays."""
        await self.take_up_again()
        if not await self.exists():
            raise WrongState("The run's copy is gone; reject the run, and try the goal again.")

        def work_out() -> Transition:
            seen = self.as_seen(also=merged.files)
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
                self.run.remarks.kept_copy = str(await asyncio.to_thread(self.copy.keep))
            aside = await asyncio.to_thread(copy_set_aside, self.run.id)
            background.spawn(asyncio.to_thread(delete_tree, aside))
        self.run.copy = ""
        await super().release()

    async def forget(self) -> None:
        self.run.copy = ""
        await super().forget()
        background.spawn(asyncio.to_thread(delete_tree, kept_copy_of(self.run.id)))

    @property
    def copy(self) -> Copy:
        return Copy(self.run.id, Reach(self.path, self.run.in_git.height), self.store)

    @property
    def _deliverables(self) -> list[str]:
        return self.run.verification.deliverables

    async def _first_content(self) -> Snapshot:
        return await self.read(self.ids.base)

    async def _rebuild_if_deleted(self) -> None:
        """It is made again from the last result, though without its set-up."""
        if self.ids.result and not await self.exists():
            notes = (await self.read(self.ids.base)).notes
            await furnish(self.copy, replace(await self.read(self.ids.result), notes=notes), self.origin)

    async def _refresh_result(self) -> None:
        if await self.store.do(self.are_snapshots_lost):
            base = await self.store.do(self._stand_in_for_base, await self.origin.now(self._deliverables))
            self.run.snapshots = SnapshotIds(base=base.id, origin=base.id, start=base.id)
        await self._clear_up_after_checks()
        await super()._refresh_result()
        began_at = (await self.read(self.ids.origin)).notes.head
        messages = await self.store.do(self.copy.history.commit_messages, began_at=began_at)
        message = hide_our_tokens(strip_controls("\n\n".join(dict.fromkeys(messages))))
        self.run.account.commit_message = message[: RUN_LIMITS.commit_message]

    async def _clear_up_after_checks(self) -> bool:
        """What checks leave is not the work, unless it is a deliverable. Says whether they changed one of those."""
        if not self.ids.before_checks:
            return False
        before = await self.read(self.ids.before_checks)
        after = await self.store.do(self.as_seen, also=before.files)
        changed = before.paths_unlike(after)
        verification = self.run.verification
        if self.run.stage == Stage.RECHECK:
            # The operator is at work on it, and may have saved a file while the checks ran.
            by_checks = [path for path in changed if is_within(show_controls(path), verification.written_by_checks)]
        else:
            by_checks = changed
            verification.written_by_checks = _in_short(changed, before)
        leftovers = [path for path in by_checks if not is_within(path, self._deliverables)]
        await self.store.do(self.copy.put_back, leftovers, as_in=before)
        self.ids.start = (await self.store.do(self._start_with_ignored_leftovers, before, after)).id
        self.ids.before_checks = ""
        edited = [show_controls(path) for path in leftovers if path in before.files and not is_mark(path)]
        self.run.verification.edited_by_checks = edited[: RUN_LIMITS.files]
        return leftovers != changed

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

    def _merging(self, now: Snapshot, foundations: Sequence[Foundation]) -> Merging:
        base = self.store[self.ids.base]
        result = self.store[self.ids.result]
        folder = self._with_work_of(foundations, now)
        merged = merge(self.store, base=base, folder=folder, run=result)
        unchecked = self.store[self.ids.checked].paths_unlike(merged.merged) if self.ids.checked else None
        return Merging(folder, merged.merged, merged.clashes, base.paths_unlike(result), unchecked, foundations)

    def _known_paths(self) -> set[str]:
        """A deliverable counts even if it is ignored, as a built package often is, or it would be lost."""
        return {*self.store[self.ids.base].files, *self._deliverables, *(f"{path}/" for path in self._deliverables)}

    def _as_found(self) -> Snapshot:
        """The set-up command has run by then, so this can differ from the base."""
        return self.store[self.ids.start]

    def as_seen(self, also: Iterable[str] = ()) -> Snapshot:
        known = {*self._known_paths(), *also}
        return self.copy.snapshot(Extent(known, Others.ALL, left_out=self._as_found().notes.left_out))

    def _result_now(self) -> Snapshot:
        seen = self.as_seen()
        base = self.store[self.ids.base]
        start = self._as_found()
        # What the set-up left is not the run's work, unless it has been changed since.
        from_set_up = self.store[self.ids.origin].paths_unlike(start)
        untouched = [path for path in from_set_up if seen.files.get(path) == start.files.get(path)]
        undone = {path: base.files.get(path) for path in untouched if path not in self._deliverables}
        return self._only_work(self.store.changed(seen, undone), always=self._work_even_if_ignored())

    def _work_even_if_ignored(self) -> set[str]:
        return set(self._deliverables)

    def _evidence(self, base: Snapshot, result: Snapshot) -> Evidence:
        branches = self.copy.history.commits_left_behind(began_at=self.store[self.ids.origin].notes.head)
        added = sorted(result.files.keys() - base.files.keys())
        return replace(super()._evidence(base, result), commits_left_behind=branches, added=added)

    def _start_with_ignored_leftovers(self, before: Snapshot, after: Snapshot) -> Snapshot:
        """Ignored files that were not the agent's, such as the caches of checks, count as always there."""
        start = self._as_found()
        stamps = start.notes.stamps
        untouched = [path for path in after.notes.stamps if before.notes.stamps.get(path) == stamps.get(path)]
        restamped = stamps | {path: after.notes.stamps[path] for path in untouched}
        return start if restamped == stamps else self.store.with_notes(start, replace(start.notes, stamps=restamped))

    def are_snapshots_lost(self) -> bool:
        return not self.store.holds(self.ids.base)

    def _stand_in_for_base(self, folder: Snapshot) -> Snapshot:
        """The folder as it is now, without the files that the copy lacks, so that Accept deletes none of those."""
        seen = self.copy.snapshot(Extent(folder.files, Others.NO_LARGE_ONES))
        base = self.store.changed(folder, dict.fromkeys(folder.files.keys() - seen.files.keys()))
        return self.store.with_notes(base, replace(seen.notes, head=folder.notes.head, is_stand_in=True))

    def _holds_more_than_the_result(self) -> bool:
        if self.run.stage == Stage.PREPARE or not (self.run.copy and self.path.is_dir()):
            return False
        if not (self.ids.result and self.store.holds(self.ids.result)):
            return True
        return bool(self.run.left_in_its_copy or self.store[self.ids.result].notes.left_out)


def _in_short(written: list[str], before: Snapshot) -> list[str]:
    """A new folder stands for all that is in it."""
    known = before.folders()
    tops = (min((path, *(one for one in folders_above(path) if one not in known)), key=len) for path in written)
    return list(dict.fromkeys(map(show_controls, tops)))[: RUN_LIMITS.files]
