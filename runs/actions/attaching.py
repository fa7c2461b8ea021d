"""Files that come with what the operator says to a run."""

import asyncio
import filecmp
import glob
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
    folder = Path(run.workspace)
    for file in attached_files(attachments) if run.copy else ():
        if name := _name_at_risk(file, folder=folder, copy=Path(run.copy)):
            problem = f"The run's copy has another {name}; rename your file, and attach it again."
            raise InvalidPayload.for_fields({"attachments": problem})
    return attachments_place(attachments, folder=folder)


def _name_at_risk(file: Path, *, folder: Path, copy: Path) -> str:
    """That of a file of the copy's which this one might replace. Where the folder has its name, it gets a number."""
    names = [file.name]
    if _is_another(folder / file.name, file):
        names += [one.name for one in copy.glob(f"{glob.escape(file.stem)} ([0-9]*){glob.escape(file.suffix)}")]
    return next(
        (name for name in names if _is_another(copy / name, file) and not _is_another(folder / name, file)), ""
    )


def _is_another(path: Path, file: Path) -> bool:
    return os.path.lexists(path) and not (path.is_file() and filecmp.cmp(path, file, shallow=False))
