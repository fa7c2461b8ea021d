"""The text of the files that the planner is to read: those that were attached, and those that it asks for.

Call these on the server's loop.
"""

import asyncio
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from core.errors import NotFound
from core.git import GitFailed
from core.redaction import show_controls
from core.text import excerpt_of
from missions.planner.folder_view import as_quoted, is_private, listed_in
from previews.reading.model import Unreadable
from previews.reading.readings import needs_a_process
from previews.reading.text import text_of
from previews.sources import FolderSource

MOST_ASKED_FOR = 12
# In characters: for the attached files together, for one round of asking, and for all that the planner is shown.
ROOM_FOR_ATTACHED, ROOM_FOR_ASKED, ROOM_IN_ALL = 60_000, 48_000, 200_000
_REQUEST = re.compile(r'\A\W*(?:json\s*)?(\{\s*"read"\s*:.*\})', re.DOTALL)


def files_asked_for(reply: str) -> list[str] | None:
    """`None` unless the reply is such a request."""
    with suppress(ValueError):
        found = _REQUEST.match(reply)
        paths = json.JSONDecoder().raw_decode(found[1])[0]["read"] if found else None
        return [path for path in paths if isinstance(path, str)] if isinstance(paths, list) else None
    return None


async def view_of_attachments(files: Mapping[str, Path]) -> str:
    """`files` is by the names that they will have."""
    if not files:
        return ""
    names = (name if name == file.name else f"{name} (attached as {file.name})" for name, file in files.items())
    listing = as_quoted("Attached files, which will be in the mission's folder", "\n".join(names))
    readable = {name: file for name, file in files.items() if not is_private(file.name)}
    return "\n\n".join([listing, *await _texts_of(readable, room=ROOM_FOR_ATTACHED)])


def room_for_asked(shown_so_far: str) -> int:
    return min(ROOM_FOR_ASKED, max(0, ROOM_IN_ALL - len(shown_so_far)))


async def view_of_asked(folder: Path, paths: list[str], *, shown_so_far: str) -> str:
    listed: list[str] = []
    with suppress(GitFailed):
        listed = await asyncio.to_thread(listed_in, folder)
    asked = list(dict.fromkeys(path.removeprefix("./") for path in paths))
    files = {path: folder / path for path in asked[:MOST_ASKED_FOR] if path in listed and not path.endswith("/")}
    parts = await _texts_of(files, room=room_for_asked(shown_so_far))
    if refused := [show_controls(path[:200]) for path in asked[:50] if path not in files]:
        label = f"Asked for and not sent, since it is no listed file or is past the first {MOST_ASKED_FOR}"
        parts.append(as_quoted(label, "\n".join(refused)))
    return "\n\n".join(parts)


async def _texts_of(files: dict[str, Path], *, room: int) -> list[str]:
    """What a short one does not need of its share goes to the longer ones."""
    texts = {name: await _text_of(file, room) for name, file in files.items()}
    shares = {}
    for left, name in zip(range(len(texts), 0, -1), sorted(texts, key=lambda name: len(texts[name])), strict=True):
        shares[name] = min(len(texts[name]), room // left)
        room -= shares[name]
    return [_within(shares[name], show_controls(name), text) for name, text in texts.items()]


async def _text_of(file: Path, room: int) -> str:
    try:
        if needs_a_process(file.name):
            return await text_of(FolderSource(file.parent), file.name) or "(It has no text. It may be a scan.)"
        start = await asyncio.to_thread(lambda: excerpt_of(file.open("rb"), 4 * room + 4) if file.is_file() else None)
    except (Unreadable, NotFound, OSError) as cause:
        return f"(It could not be read. {cause})"
    return start.text if start else "(It is not text.)"


def _within(share: int, name: str, text: str) -> str:
    label = name if len(text) <= share else f"The start of {name} (cut after {share:,} characters)"
    return as_quoted(label, text[:share])
