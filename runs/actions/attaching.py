"""Files that come with what the operator says to a run."""

import asyncio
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
        if os.path.lexists(Path(run.copy) / file.name) and not os.path.lexists(folder / file.name):
            raise InvalidPayload.for_fields({"attachments": f"This run has its own {file.name}; rename your file."})
    return attachments_place(attachments, folder=folder)
