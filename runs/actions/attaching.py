"""Files that come with what the operator says to a run."""

import asyncio
import filecmp
import os
from collections.abc import Sequence
from pathlib import Path

from core.errors import InvalidPayload
from missions.attachments import as_named_in, attached_files, attachments_place
from runs.engine import prompts
from runs.machine import Stage
from runs.models import Run
from runs.places.choice import place_of
from runs.places.in_copy import InCopy
from runs.places.new_files import paths_changed_in


async def with_files(run: Run, text: str, attachments: Sequence[str]) -> str:
    """Puts them in the folder, has the run await that folder's new files, and gives the text with their names."""
    place = place_of(run)
    if attachments and isinstance(place, InCopy) and run.stage != Stage.PREPARE and await place.exists():
        await asyncio.to_thread(_require_room, place, attachments, await paths_changed_in(place))
    names = await asyncio.to_thread(attachments_place, attachments, folder=place.folder) if attachments else []
    run.dialogue.awaits_new_files = True
    run.dialogue.attached += names
    return prompts.with_attached(text, names)


def _require_room(place: InCopy, attachments: Sequence[str], changed: set[str]) -> None:
    """The copy's own work is never replaced. Its ignored files are in no snapshot, and so count as that too."""
    base = place.store[place.ids.base]
    for name, file in as_named_in(place.folder, attached_files(attachments)).items():
        if (name in changed or name not in base.files) and _is_another(place.path / name, file):
            problem = f"The run's copy has another {name}; rename your file, and attach it again."
            raise InvalidPayload.for_fields({"attachments": problem})


def _is_another(path: Path, file: Path) -> bool:
    return os.path.lexists(path) and not (path.is_file() and filecmp.cmp(path, file, shallow=False))
