"""Which kind of place a run has."""

import asyncio
from pathlib import Path

from core import git
from core.errors import InvalidPayload
from runs.copies.copy import copy_path_for
from runs.copies.reach import Reach
from runs.copies.store import SnapshotStore
from runs.copies.survey import Extent, FolderTooLarge
from runs.models import Run
from runs.models.parts import SnapshotIds
from runs.places.base import Place
from runs.places.bounds import why_a_copy_would_leak
from runs.places.in_copy import InCopy
from runs.places.in_folder import InFolder
from runs.places.in_merge import InMerge
from runs.places.made_from import note_made_from
from runs.places.tracked import Tracked
from runs.places.untracked import Untracked
from runs.repositories.repository import Repository


def place_of(run: Run) -> Place:
    if run.snapshots is None:
        return Untracked(run)
    return _tracked(run)


def _tracked(run: Run) -> Tracked:
    if run.in_git.merges:
        return InMerge(run)
    return InCopy(run) if run.is_in_copy else InFolder(run)


async def place_begin(run: Run) -> Place:
    """Take a new run's first snapshot. Where there can be none a copy is refused, and a run in the folder goes on."""
    await note_made_from(run)
    problem = await asyncio.to_thread(git.why_unavailable)
    if not problem:
        run.snapshots = SnapshotIds()
        try:
            await _tracked(run).take_base()
        except FolderTooLarge as refusal:
            run.snapshots = None
            problem = refusal.message
    if run.is_in_copy:
        if problem:
            raise InvalidPayload.for_fields({"place": f"{problem} A run in the folder itself still works."})
        await copy_name(run)
    return place_of(run)


async def why_no_copy(folder: Path) -> str:
    """Empty if unattended work can have copies of the folder. It takes no snapshot."""
    if problem := await asyncio.to_thread(lambda: git.why_unavailable() or why_a_copy_would_leak(folder)):
        return problem
    store = SnapshotStore.of(folder)
    try:
        await store.do(store.survey_folder, Reach(folder), Extent())
    except FolderTooLarge as refusal:
        return refusal.message
    return ""


async def copy_name(run: Run) -> None:
    """Choose where its copy will be. Nothing is put there yet."""
    folder = Path(run.workspace)
    run.copy = str(copy_path_for(run.id, folder, await asyncio.to_thread(Repository.of, folder)))
    run.snapshots = run.snapshots or SnapshotIds()
