import os
from dataclasses import dataclass
from datetime import datetime
from urllib.parse import quote, unquote_to_bytes

from previews.sources import Source
from runs.models import Run


@dataclass(frozen=True)
class Document:
    source: Source
    path: str
    version: str
    modified_at: datetime
    # One that a run delivered has the run, and one in the documents folder has a size.
    run: Run | None = None
    size: int = 0

    @property
    def id(self) -> str:
        return id_of(self.path)


def id_of(path: str) -> str:
    """The path as JSON can carry it, whatever bytes it holds."""
    return quote(os.fsencode(path))


def path_of(document_id: str) -> str:
    return os.fsdecode(unquote_to_bytes(document_id))
