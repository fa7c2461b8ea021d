"""The files that a copy gets although no snapshot holds them. They are never merged back."""

import os
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

from django.conf import settings

from core.git import split
from runs.copies.ignored import files_at, is_virtual_environment
from runs.copies.store import SnapshotStore
from runs.copies.trees import folders_above, is_behind_link

INCLUDE_FILE = ".worktreeinclude"


def included_files(folder: Path, store: SnapshotStore) -> list[str]:
    """Those that `.worktreeinclude` names, such as `.env`."""
    if not (folder / INCLUDE_FILE).is_file():
        return []
    with store.scratch_index() as index:
        listing = ("ls-files", "-z", "--others", "--ignored", f"--exclude-from={INCLUDE_FILE}")
        return split(store.git(*listing, work_tree=folder, index=index))


def rule_files_in(folder: Path, names: Sequence[str], ignored: set[str]) -> Iterator[str]:
    """Those at the folder's top, and the ignored ones of the same names in its subfolders."""
    for name in names:
        yield from (str(file.relative_to(folder)) for file in files_at(folder / name))
    yield from (path for path in ignored if PurePosixPath(path).name in names)


def bring(paths: Sequence[str], *, folder: Path, copy: Path) -> None:
    wanted = [path for path in paths if (folder / path).is_file()]
    barred = {
        above for above in {above for path in wanted for above in folders_above(path)} if _is_barred(folder / above)
    }
    for path in wanted:
        # Work that this copy builds on may have put a link in a folder's place.
        is_in_the_way = is_behind_link(copy, path) or os.path.lexists(copy / path)
        if barred.isdisjoint(folders_above(path)) and not is_in_the_way:
            (copy / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(folder / path, copy / path)


def bring_rules_from_above(names: Sequence[str], *, folder: Path, copy: Path, top: Path) -> None:
    """An agent also reads the instructions in the folders above its own.

    Those from inside the repository keep their place. Those from further up are joined, just above the copy's top.
    """
    places = [above for above in copy.parents if above.is_relative_to(top)]
    instructions = [name for name in names if "/" not in name and name.endswith(".md")]
    for height, above in reversed(list(enumerate(folder.parents))):
        if above in copy.parents:
            continue
        place = places[height] if height < len(places) else top.parent
        for name in instructions:
            if os.path.isfile(above / name) and os.access(above / name, os.R_OK):  # noqa: PTH113
                with (place / name).open("ab") as joined:
                    joined.write((above / name).read_bytes() + b"\n")


def _is_barred(folder: Path) -> bool:
    return folder == settings.STATE_DIR.resolve() or is_virtual_environment(os.listdir(folder))  # noqa: PTH208
