"""How much a snapshot covers: a folder, and perhaps the rest of the repository that it lies in.

Paths are always from the folder, so one that lies outside it starts with `../`. A git tree can hold no such name, so
there it has a name of ours instead. Snapshots of one folder can thus be merged, whatever each of them covers.
"""

import posixpath
import re
from dataclasses import dataclass
from pathlib import Path

UP = "../"
_UP_IN_A_TREE = ".mission-control-up/"


@dataclass(frozen=True)
class Reach:
    folder: Path
    # How many folders above it are covered too.
    height: int = 0

    @property
    def top(self) -> Path:
        return self.folder.parents[self.height - 1] if self.height else self.folder

    def from_top(self, path: str) -> str:
        return posixpath.normpath(f"{self._below}/{path}")[1:] if self.height else path

    def from_folder(self, path_from_top: str) -> str:
        return posixpath.relpath(f"/{path_from_top}", self._below) if self.height else path_from_top

    @property
    def _below(self) -> str:
        return f"/{self.folder.relative_to(self.top)}"


def is_outside(path: str) -> bool:
    return path.startswith(UP)


def as_in_a_tree(path: str) -> str:
    return _with_other_start(path, UP, _UP_IN_A_TREE)


def as_on_disk(path_in_a_tree: str) -> str:
    return _with_other_start(path_in_a_tree, _UP_IN_A_TREE, UP)


def diff_as_on_disk(diff: str) -> str:
    headers = re.compile(r"^(?:diff --git|---|\+\+\+|rename|Binary files) .*", re.MULTILINE)
    return headers.sub(lambda header: header[0].replace(_UP_IN_A_TREE, UP), diff)


def _with_other_start(path: str, old: str, new: str) -> str:
    steps = 0
    while path.startswith(old, steps * len(old)):
        steps += 1
    return new * steps + path[steps * len(old) :]
