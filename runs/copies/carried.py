"""The files that a copy gets although no snapshot holds them. They are never merged back."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from django.conf import settings

from core.git import split
from runs.copies.cloning import clone_large_files
from runs.copies.ignored import files_at, is_virtual_environment
from runs.copies.reach import UP, Reach
from runs.copies.store import SnapshotStore
from runs.copies.trees import folders_above, is_behind_link, is_within

INCLUDE_FILE = ".worktreeinclude"


def always_brought(reach: Reach, ignored: set[str], store: SnapshotStore, *, rule_files: Sequence[str]) -> list[str]:
    """The ignored files that `.worktreeinclude` names, such as `.env`, and the operator's rules for the agent."""
    levels = [UP * steps for steps in range(reach.height + 1)]
    found = [path for path in ignored if PurePosixPath(path).name in rule_files]
    for level in levels:
        found += _included_files(reach.folder, level, store)
        for name in rule_files:
            found += (str(file.relative_to(reach.folder)) for file in files_at(reach.folder / level / name))
    return [path for path in found if is_within(path, ignored)]


def _included_files(folder: Path, level: str, store: SnapshotStore) -> list[str]:
    above = Path(os.path.normpath(folder / level))
    if not (above / INCLUDE_FILE).is_file():
        return []
    with store.scratch_index() as index:
        listing = ("ls-files", "-z", "--others", "--ignored", f"--exclude-from={INCLUDE_FILE}")
        return [
            os.path.relpath(above / path, folder) for path in split(store.git(*listing, work_tree=above, index=index))
        ]


def bring(paths: Sequence[str], *, folder: Path, copy: Path) -> None:
    wanted = [path for path in paths if (folder / path).is_file()]
    barred = {
        above for above in {above for path in wanted for above in folders_above(path)} if _is_barred(folder / above)
    }
    # Work that this copy builds on may have put a link in a folder's place.
    free = [
        path
        for path in wanted
        if barred.isdisjoint(folders_above(path)) and not (is_behind_link(copy, path) or os.path.lexists(copy / path))
    ]
    for path in set(free) - clone_large_files(dict.fromkeys(free), source=folder, target=copy):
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
    return folder.resolve() == settings.STATE_DIR.resolve() or is_virtual_environment(os.listdir(folder))  # noqa: PTH208
