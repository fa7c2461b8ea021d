"""Finds the source that a URL names, as far as the caller may see it."""

from pathlib import Path
from uuid import UUID

from asgiref.sync import async_to_sync

from core.caller import Caller
from core.errors import NotFound, WrongState
from core.redaction import show_controls
from previews.sources import Source
from runs import selectors
from runs.copies.trees import entry_at
from runs.documents.folder import KEY, DocumentsFolder
from runs.documents.selectors import folder_for
from runs.models import Run
from runs.places.origins import BranchOrigin
from runs.review.result import VERSIONS, SnapshotFiles, result_of, version_of

# A run's id names its files as it left them. With this after it, it names its destination as that is now.
NOW = "-now"
LENGTH_OF_AN_ID = 36


def source_for(caller: Caller, key: str) -> Source:
    if key == KEY:
        return folder_for(caller)
    run_id = run_id_in(key)
    if (version := key.rpartition("-")[2]) in VERSIONS:
        return version_of(selectors.run_for(caller, run_id), version)
    if key.endswith(NOW) and not caller.demo:
        return destination_now(selectors.run(run_id))
    return files_of_run(caller, run_id)


def destination_now(run: Run) -> Source:
    key = f"{run.id}{NOW}"
    if not run.branch:
        return DocumentsFolder(Path(run.workspace), key)
    origin = BranchOrigin(run)
    try:
        return SnapshotFiles(key, origin.store, async_to_sync(origin.now)(run.verification.deliverables).id)
    except WrongState as gone:
        raise NotFound(f"{gone.message} Documents still has the file as its run left it.") from None


def run_id_in(key: str) -> UUID:
    try:
        return UUID(key[:LENGTH_OF_AN_ID])
    except ValueError:
        raise NotFound(selectors.NO_SUCH_RUN) from None


def files_of_run(caller: Caller, run_id: UUID) -> Source:
    if result := result_of(selectors.run_for(caller, run_id)):
        return result
    raise NotFound("This run has kept no files, or none yet; look in its folder instead.")


def version_with(caller: Caller, run_id: UUID, path: str, version: str) -> Source:
    """Without a `version` it is the result, which here includes the files that Accept left out."""
    run = selectors.run_for(caller, run_id)
    if version:
        return version_of(run, version)
    if show_controls(path) in run.left_out and (whole := version_of(run, "whole")).has(path):
        return whole
    return files_of_run(caller, run_id)


def differs_now(accepted: Source, now: Source, path: str) -> bool:
    """Whether the destination still has that file, with other content."""
    if not (now.has(path) and accepted.has(path)):
        return False
    if isinstance(now, DocumentsFolder):
        entry = entry_at(now.root / path)
        return bool(entry and entry.blob != accepted.version(path))
    return now.version(path) != accepted.version(path)
