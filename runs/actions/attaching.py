"""Files that come with what the operator says to a run."""

import asyncio
import filecmp
import os
from collections.abc import Sequence
from pathlib import Path

from core.errors import InvalidPayload
from missions.attachments import attached_files, attachments_place
from runs.engine import prompts
from runs.models import Run


async def with_files(run: Run, text: str, attachments: Sequence[str]) -> str:
    """Puts them in the folder, has the run await that folder's new files, and gives the text with their names."""
    names = await asyncio.to_thread(_place, run, attachments) if attachments else []
    run.dialogue.awaits_new_files = True
    run.dialogue.attached += names
    return prompts.with_attached(text, names)


def _place(run: Run, attachments: Sequence[str]) -> list[str]:
    """The folder gives a file another name only if it has a different one by that name itself."""
    folder = Path(run.workspace)
    for file in attached_files(attachments) if run.copy else ():
        if _is_another(Path(run.copy) / file.name, file) and not _is_another(folder / file.name, file):
            problem = f"The run's copy has another {file.name}; rename your file, and attach it again."
            raise InvalidPayload.for_fields({"attachments": problem})
    return attachments_place(attachments, folder=folder)


def _is_another(path: Path, file: Path) -> bool:
    return os.path.lexists(path) and not (path.is_file() and filecmp.cmp(path, file, shallow=False))
