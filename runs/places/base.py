"""Where a run works, and what that keeps other runs from."""

import asyncio
import os
from abc import ABC, abstractmethod
from pathlib import Path

from core import background
from core.confinement.rules import Confinement
from runs.copies.copy import delete_tree
from runs.models import Run
from runs.places.bounds import confinement_around, temporary_folder_of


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

    async def make_room(self) -> None:  # noqa: B027
        """Make the place's folder, still empty, so that the agent can be started while `prepare` fills it."""

    @abstractmethod
    async def prepare(self) -> None:
        """Get ready for the agent. It is called again at each resume, and must then keep the work so far."""

    async def note_set_up(self) -> None:  # noqa: B027
        """What has changed until now is not the agent's work."""

    @abstractmethod
    async def take_result(self) -> None:
        """Fill in the run's changes and warnings. It raises nothing where the files cannot be read, and says so."""

    async def release(self) -> None:
        """The run is over, so drop whatever was kept only for its work."""
        background.spawn(asyncio.to_thread(delete_tree, temporary_folder_of(self.run.id)))

    def agents_confinement(self) -> Confinement:
        """It blocks."""
        confinement = confinement_around(self.run, works_in=self.path)
        # git would run what these two name outside any confinement, at the operator's next commit.
        return confinement.guarding([self.path / ".git/hooks", self.path / ".git/config"])

    def checks_confinement(self) -> Confinement:
        """For the set-up command too. It blocks."""
        return self.agents_confinement()

    def text_here(self, text: str) -> str:
        """Words for the agent, with each mention of the folder pointed at this place."""
        return text

    def command_here(self, command: str) -> str:
        return command

    async def exists(self) -> bool:
        return await asyncio.to_thread(self.path.is_dir)

    def missing_deliverables(self) -> list[str]:
        """A link that leads out of the place is no deliverable. It blocks."""
        found = {path: os.path.realpath(self.path / path) for path in self.run.deliverables}
        here = self.path.resolve()
        return [path for path, real in found.items() if not (os.path.lexists(real) and here in Path(real).parents)]

    def is_locking(self, folder: Path) -> bool:
        return bool(self.lock and (self.lock.is_relative_to(folder) or folder.is_relative_to(self.lock)))
