"""What the folder picker shows: a folder's contents, the way to it, and the usual places."""

# ruff: noqa: PTH112

import os
from dataclasses import dataclass
from itertools import islice
from os.path import isdir, normpath
from pathlib import Path

import platformdirs

from core.folders import MOST_ENTRIES_READ, folded, is_typeable, path_as_typed, path_from

MOST_FOLDERS = 500
MOST_FILES = 5
# Word and Excel keep a lock file, whose name starts with ~$, beside each open document.
_HIDDEN = (".", "~$")


@dataclass(frozen=True)
class NamedFolder:
    name: str
    path: str


@dataclass(frozen=True)
class Listing:
    # From the home folder or the root, down to the folder that is listed.
    trail: list[NamedFolder]
    places: list[NamedFolder]
    folders: list[NamedFolder]
    has_more: bool
    files: list[str]
    file_count: int
    readable: bool


def folder_listing(typed: str) -> Listing:
    """The folder at this path, or the nearest one above it. Without a full path: Documents, or else home."""
    folder = _nearest_folder(path_from(typed))
    entries = _visible_entries(folder)
    folders = [entry.name for entry in entries or [] if isdir(entry)]
    files = [entry.name for entry in entries or [] if not isdir(entry)]
    return Listing(
        trail=[_named(step) for step in _trail_to(folder)],
        places=[_named(place) for place in _usual_places()],
        folders=[_named(folder / name) for name in folders[:MOST_FOLDERS]],
        has_more=len(folders) > MOST_FOLDERS,
        files=files[:MOST_FILES],
        file_count=len(files),
        readable=entries is not None,
    )


def _nearest_folder(path: Path) -> Path:
    if path.is_absolute() and is_typeable(str(path)):
        path = Path(normpath(path))
        candidates = [path, *path.parents]
    else:
        candidates = [platformdirs.user_documents_path(), Path.home(), Path("/")]
    return next(filter(isdir, candidates))


def _visible_entries(folder: Path) -> list[os.DirEntry[str]] | None:
    try:
        with os.scandir(folder) as scan:
            entries = list(islice(scan, MOST_ENTRIES_READ))
    except OSError:
        return None
    visible = [entry for entry in entries if is_typeable(entry.name) and not entry.name.startswith(_HIDDEN)]
    return sorted(visible, key=lambda entry: (folded(entry.name), entry.name))


def _trail_to(folder: Path) -> list[Path]:
    steps = [*reversed(folder.parents), folder]
    return steps[steps.index(Path.home()) :] if Path.home() in steps else steps


def _usual_places() -> list[Path]:
    places = [
        platformdirs.user_documents_path(),
        platformdirs.user_desktop_path(),
        platformdirs.user_downloads_path(),
        Path.home(),
        Path("/"),
    ]
    # A desktop that has no such folder names the home folder in its place.
    return list(dict.fromkeys(filter(isdir, places)))


def _named(folder: Path) -> NamedFolder:
    name = "Home" if folder == Path.home() else folder.name or "This computer"
    # The slash keeps a quote or a space at the end of a name from being trimmed when the path comes back.
    return NamedFolder(name, f"{path_as_typed(folder).rstrip('/')}/")
