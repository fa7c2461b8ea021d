"""Where a run works. Whatever differs between a copy and the folder itself is a method of this class."""

import asyncio
import os
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from core import background
from core.confinement.rules import Confinement
from core.errors import WrongState
from runs.copies.copy import delete_tree
from runs.copies.taking_back import TakingBack
from runs.copies.trees import Snapshot, Transition, overlap
from runs.models import Run
from runs.models.parts import Foundation
from runs.places.bounds import confinement_around, temporary_folder_of

NO_COPY = "This run works in the folder itself, so it has no copy to bring up to date."


@dataclass(frozen=True)
class Merging:
    """The run's result, merged with the folder as it is now."""

    folder: Snapshot
    merged: Snapshot
    clashes: list[str]
    # The paths that the run itself changed.
    touched: list[str]
    # The paths that are not as they were when the checks last ran. It is `None` if they never have.
    unchecked: list[str] | None
    # The unaccepted work that `folder` holds on top of the operator's files.
    foundations: Sequence[Foundation]


@dataclass(frozen=True)
class Discarding:
    """What Reject does to the files: it takes changes out of the operator's folder, or says why it need not."""

    taking_back: TakingBack | None = None
    words: str = ""


class Place(ABC):
    """Its methods note what they find on the run, and leave it to the caller to store that."""

    def __init__(self, run: Run) -> None:
        self.run = run
        # The operator's folder, which the run is about.
        self.folder = Path(run.workspace)
        # Where the agent and the checks work.
        self.path = self.folder
        # The files that no other open run may work in, if there are any.
        self.lock: Path | None = self.folder
        # The part of the state folder that the agent must be able to read.
        self.own_state: Path | None = None
        # The folder that `path` is a copy of, if it is one.
        self.original: Path | None = None
        # The operator has sent a parked run to its checks, so a process of the agent's is still at work.
        self.is_agent_still_writing = False

    # Preparing

    async def make_room(self) -> None:  # noqa: B027
        """Make the place's folder, still empty, so that the agent can be started while `prepare` fills it."""

    async def prepare(self) -> None:  # noqa: B027
        """Get ready for the set-up command and the agent's first turn."""

    async def note_set_up(self) -> None:  # noqa: B027
        """What has changed until now is not the agent's work."""

    # Working

    async def take_up_again(self) -> None:  # noqa: B027
        """The run goes on after a break, in which the operator may have edited or deleted files."""

    async def bring(self, group: str) -> None:  # noqa: B027
        """Give it a group of the folder's ignored files that it lacks."""

    async def forget_result(self) -> None:  # noqa: B027
        """The agent is about to work."""

    @abstractmethod
    async def take_result(self) -> None:
        """Fill in the run's changes and warnings. It raises nothing where the files cannot be read, and says so."""

    def agents_confinement(self) -> Confinement:
        """It blocks."""
        confinement = confinement_around(self.run, works_in=self.path)
        # git would run what these two name outside any confinement, at the operator's next commit.
        return confinement.guarding([self.path / ".git/hooks", self.path / ".git/config"])

    def text_here(self, text: str) -> str:
        """Words for the agent, with each mention of the folder pointed at this place."""
        return text

    async def exists(self) -> bool:
        return await asyncio.to_thread(self.path.is_dir)

    def is_locking(self, folder: Path) -> bool:
        return bool(self.lock and overlap(self.lock, folder))

    # Verifying

    def checks_confinement(self) -> Confinement:
        """For the set-up command too. It blocks."""
        return self.agents_confinement()

    def command_here(self, command: str) -> str:
        return command

    @asynccontextmanager
    async def for_checks(self) -> AsyncIterator[None]:
        """Run the checks inside this, so that the place can deal with what they leave."""
        yield

    def missing_deliverables(self) -> list[str]:
        """A link that leads out of the place is no deliverable. It blocks."""
        found = {path: os.path.realpath(self.path / path) for path in self.run.verification.deliverables}
        here = self.path.resolve()
        return [path for path, real in found.items() if not (os.path.lexists(real) and here in Path(real).parents)]

    async def files_with_both_sides(self) -> list[str]:
        """Those of its result in which a clash is not resolved."""
        return []

    # Ending

    async def is_edited_since_result(self) -> bool:
        """Whether Accept would take other files than the review shows."""
        return False

    async def merging(self, foundations: Sequence[Foundation] = ()) -> Merging | None:
        """It changes no file. `None` is for work that is in the operator's folder already."""
        return None

    async def catching_up(self, merged: Snapshot) -> Transition:
        """What the place must become to hold `merged`."""
        raise WrongState(NO_COPY)

    @abstractmethod
    async def discarding(self) -> Discarding:
        """It changes no file."""

    async def undoing(self) -> TakingBack:
        """The folder without what Accept brought. It changes no file."""
        raise WrongState("This run has no snapshots, so it cannot be undone; untick its goal instead.")

    async def release(self) -> None:
        """The run is over, so drop whatever was kept only for its work."""
        background.spawn(asyncio.to_thread(delete_tree, temporary_folder_of(self.run.id)))

    async def forget(self) -> None:
        """The run is deleted, so drop all that was kept for it."""
        await self.release()
