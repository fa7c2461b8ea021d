"""Finds the source that a URL names, as far as the caller may see it."""

from pathlib import Path
from uuid import UUID

from asgiref.sync import async_to_sync

from core.caller import Caller
from core.errors import NotFound, WrongState
from previews.sources import Source
from runs import selectors
from runs.documents.folder import KEY, DocumentsFolder
from runs.documents.selectors import folder_for
from runs.models import Run
from runs.places.origins import BranchOrigin
from runs.review.result import SnapshotFiles, result_of

# A run's id names its files as it left them. With this after it, it names its destination as that is now.
NOW = "-now"


def source_for(caller: Caller, key: str) -> Source:
    if key == KEY:
        return folder_for(caller)
    run_id = run_id_in(key)
    if key.endswith(NOW) and not caller.demo:
        run = selectors.run(run_id)
        return _branch_now(run, key) if run.branch else DocumentsFolder(Path(run.workspace), key)
    return files_of_run(caller, run_id)


def _branch_now(run: Run, key: str) -> Source:
    origin = BranchOrigin(run)
    try:
        return SnapshotFiles(key, origin.store, async_to_sync(origin.now)(run.verification.deliverables).id)
    except WrongState as gone:
        raise NotFound(f"{gone.message} Documents still has the file as its run left it.") from None


def run_id_in(key: str) -> UUID:
    try:
        return UUID(key.removesuffix(NOW))
    except ValueError:
        raise NotFound(selectors.NO_SUCH_RUN) from None


def files_of_run(caller: Caller, run_id: UUID) -> Source:
    if result := result_of(selectors.run_for(caller, run_id)):
        return result
    raise NotFound("This run has kept no files, or none yet; look in its folder instead.")
