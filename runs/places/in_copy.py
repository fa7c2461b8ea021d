import asyncio
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from agents.driver import Driver
from agents.drivers import DRIVERS
from core import background
from core.confinement.rules import Access, Confinement
from core.errors import Refusal
from core.names import some_of
from core.redaction import show_controls
from runs.copies.copy import Copy, copy_set_aside, delete_tree
from runs.copies.redirect import command_for_copy, text_for_copy
from runs.copies.repositories import Repository
from runs.copies.rewrite import Clash
from runs.copies.trees import Snapshot, is_mark, is_within
from runs.limits import RUN_LIMITS
from runs.models import Foundation, Run
from runs.places.bounds import confinement_around
from runs.places.tracked import Tracked, Transition
from runs.selectors import folders_as_accepted


@dataclass(frozen=True)
class Merging:
    """The run's result, merged with the folder as it is now."""

    folder: Snapshot
    merged: Snapshot
    clashes: list[str]
    # The checks have passed on exactly these files.
    is_checked: bool
    # The unaccepted work that `folder` holds on top of the operator's files.
    foundations: Sequence[Foundation]


class InCopy(Tracked):
    """The agent works in a private copy, and nothing reaches the operator's folder before Accept."""

    # The set-up command has run by then, so this can differ from the base.
    AS_FOUND = "start"

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self.path, self.lock = Path(run.copy or run.workspace), None
        self._copy = Copy(run.id, self.path, self.store)
        self.own_state = self._copy.home
        self.original = self.folder

    async def make_room(self) -> None:
        await self.store.do(self._copy.top.mkdir, parents=True, exist_ok=True)

    async def take_base(self) -> None:
        folder = await self.store.do(self._folder_now)
        base = await self.store.do(self._with_work_of, self.run.builds_on, folder)
        self.note(base=base.id, watched=folder.id)

    async def prepare(self) -> None:
        if self.run.awaits_preparation:
            # After a try that did not get as far as the agent, the operator may have mended the folder.
            if "origin" in self.ids or "base" not in self.ids:
                await self.take_base()
            self.note(origin=self.ids["base"])
            await self.store.do(self._fill_copy, "base")
        elif "watched" not in self.ids:
            with suppress(Refusal):
                self.note(watched=(await self.store.do(self._folder_now)).id)
        if await self.is_there_or_rebuilt():
            self.note(result=None)

    async def is_there_or_rebuilt(self) -> bool:
        """A copy that someone has deleted is made again from the last result, though without its set-up."""
        if "result" in self.ids and not await self.exists():
            await self.store.do(self._fill_copy, "result")
        return await self.exists()

    async def note_set_up(self) -> None:
        self.note(start=(await self.store.do(self._as_seen)).id)

    async def take_result(self) -> None:
        if self.run.awaits_preparation:
            return
        if "watched" in self.ids:
            with suppress(Refusal):
                accepted = await background.in_database(folders_as_accepted, since=self.run)
                changed = {*self.run.changed_meanwhile, *await self.store.do(self._changed_in_folder, accepted)}
                self.run.changed_meanwhile = sorted(changed)[: RUN_LIMITS.files]
            self.note(watched=None)
        # If someone has deleted the copy, the last result is all there is.
        if "result" not in self.ids or await self.exists():
            await super().take_result()

    async def is_edited_since_result(self) -> bool:
        if "result" not in self.ids:
            return True
        return await self.exists() and await self.store.do(
            lambda: self._result_now().files != self._named("result").files
        )

    async def release(self) -> None:
        with suppress(OSError):
            aside = await asyncio.to_thread(copy_set_aside, self.run.id)
            background.spawn(asyncio.to_thread(delete_tree, aside))
        self.run.copy = ""
        await super().release()

    def agents_confinement(self) -> Confinement:
        top = self._copy.top
        repository = Repository.of(self.folder)
        # The copy borrows its history from the operator's repository, and the rules from above the folder lie over it.
        needed = [top.parent, *([repository.git_folder / "objects"] if repository else [])]
        return confinement_around(self.run, works_in=top).granting(Access.READ, needed)

    def checks_confinement(self) -> Confinement:
        """A program may have the folder's code installed, and a check must not pass on that."""
        return self.agents_confinement().replacing(self.folder, by=self.path)

    def text_here(self, text: str) -> str:
        return text_for_copy(text, folder=self.folder, copy=self.path)

    def command_here(self, command: str) -> str:
        return command_for_copy(command, folder=self.folder, copy=self.path)

    def merging(self, foundations: Sequence[Foundation] = ()) -> Merging:
        base, result = self._named("base"), self._named("result")
        folder = self._with_work_of(foundations, self._folder_now(also=base.files))
        merge = self.store.merge(base=base, folder=folder, run=result)
        # Where a file is not text, git keeps only the folder's side of a clash.
        lost = [path for path in merge.clashes if path in folder.files.keys() & result.files.keys()]
        sides = {
            f"{path}~run": result.files[path] for path in lost if merge.merged.files.get(path) == folder.files[path]
        }
        is_checked = "checked" in self.ids and merge.merged.files == self._named("checked").files
        merged = self.store.changed(merge.merged, sides)
        return Merging(folder, merged, merge.clashes, is_checked or not self.run.checks, foundations)

    def catching_up(self, merged: Snapshot) -> Transition:
        """What the copy must become to hold `merged`. What its set-up made stays."""
        seen = self._as_seen(also=merged)
        news = {path: merged.files.get(path) for path in self._named("result").paths_unlike(merged)}
        return Transition(seen, self.store.with_notes(self.store.changed(seen, news), merged.notes))

    def _fill_copy(self, snapshot_name: str) -> None:
        # A run of an agent that this version does not know can still be accepted.
        driver = DRIVERS.get(self.run.agent, Driver)
        self._copy.create(self.folder, self._named(snapshot_name), rule_files=driver.rule_files, litter=driver.litter)

    def _with_work_of(self, foundations: Sequence[Foundation], folder: Snapshot) -> Snapshot:
        """The folder as it would be with these accepted."""
        for one in foundations:
            merge = self.store.merge(base=self.store[one["base"]], folder=folder, run=self.store[one["result"]])
            if merge.clashes:
                problem = f"The work that it builds on clashes in {some_of(merge.clashes)}; accept that work first."
                raise Clash(problem, merge.clashes)
            notes = replace(folder.notes, permissions=folder.notes.permissions | merge.merged.notes.permissions)
            folder = self.store.with_notes(merge.merged, notes)
        return folder

    def _as_seen(self, also: Snapshot | None = None) -> Snapshot:
        """A deliverable counts even if it is ignored, as a built package often is, or it would be lost."""
        known = (*self._named("base").files, *(also.files if also else ()))
        wanted = self.run.deliverables
        return self._copy.snapshot(also={*known, *wanted, *(f"{path}/" for path in wanted)})

    def _folder_now(self, also: Iterable[str] = ()) -> Snapshot:
        """An ignored file that is named as a deliverable counts, so that Undo can bring it back."""
        return super()._folder_now(also={*also, *self.run.deliverables})

    def _result_now(self) -> Snapshot:
        seen, base, start = self._as_seen(), self._named("base"), self._named(self.AS_FOUND)
        # What the set-up and the first checks left is not the run's work, unless it has been changed since.
        litter = self._named("origin").paths_unlike(start)
        untouched = [path for path in litter if seen.files.get(path) == start.files.get(path)]
        undone = {path: base.files.get(path) for path in untouched if path not in self.run.deliverables}
        ignored = [path for path in self.run.deliverables if is_within(path, start.notes.ignored)]
        return self._only_work(self.store.changed(seen, undone), always=ignored)

    def _changed_in_folder(self, accepted: Sequence[tuple[str, str]]) -> list[str]:
        """A file that is as the Accept of another run left it is no cause for alarm."""
        watched = self._named("watched")
        now = self._folder_now(also=watched.files)
        changed = {path for path in watched.paths_unlike(now) if not is_mark(path)}
        for before, after in accepted if changed else ():
            written = self.store[before].paths_unlike(self.store[after])
            changed -= set(written).difference(self.store[after].paths_unlike(now))
        return list(map(show_controls, changed))
