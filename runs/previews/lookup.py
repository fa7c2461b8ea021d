"""Finds the source that a URL names, as far as the caller may see it."""

from uuid import UUID

from core.caller import Caller
from core.errors import NotFound
from runs import selectors
from runs.documents.folder import KEY
from runs.documents.selectors import folder_for
from runs.previews.sources import Source
from runs.review.result import result_of


def source_for(caller: Caller, key: str) -> Source:
    if key == KEY:
        return folder_for(caller)
    try:
        run_id = UUID(key)
    except ValueError:
        raise NotFound(selectors.NO_SUCH_RUN) from None
    return files_of_run(caller, run_id)


def files_of_run(caller: Caller, run_id: UUID) -> Source:
    if result := result_of(selectors.run_for(caller, run_id)):
        return result
    raise NotFound("This run has kept no files, or none yet; look in its folder instead.")
