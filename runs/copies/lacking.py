"""The ignored files that a copy lacks, in groups that the operator can have brought. These functions block."""

import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path, PurePosixPath

from core.redaction import looks_like_a_secret, show_controls
from runs.copies.ignored import files_at, is_a_tools_own, is_virtual_environment
from runs.copies.trees import is_within

MOST_COUNTED_IN_A_FOLDER = 10_000
SECRETS_IN = "secrets in "


@dataclass
class Group:
    # A folder as "dist/", the files of one kind as "*.mo", or one file.
    name: str
    is_secret: bool = False
    files: int = 0
    size: int = 0
    # There were too many files to count them all.
    is_cut: bool = False
    example: str = ""


class Ignored:
    def __init__(self, folder: Path, paths: Iterable[str], *, brought_anyway: Collection[str] = ()) -> None:
        self._folder = folder
        self._brought_anyway = set(brought_anyway)
        ignored = set(paths)
        # A folder that ignores itself, by a .gitignore of its own, counts as one.
        whole = {path.removesuffix("/.gitignore") for path in ignored if path.endswith("/.gitignore")} - {".."}
        entries = sorted(whole | {path for path in ignored if not is_within(path, whole)})
        # These would point at the real folder, so only a set-up command can provide them.
        self.installed = [f"{path}/" for path in entries if self._holds_packages(path)]
        self._entries = [
            path
            for path in entries
            if not (f"{path}/" in self.installed or is_a_tools_own(path) or path in self._brought_anyway)
        ]

    def groups(self) -> list[Group]:
        """The secrets come last."""
        groups: dict[str, Group] = {}
        for entry in self._entries:
            found = list(islice(self._files_in(entry), MOST_COUNTED_IN_A_FOLDER))
            for name, path in found:
                is_secret = name.startswith(SECRETS_IN) or _is_secret(entry)
                group = groups.setdefault(name, Group(name, is_secret, example=show_controls(path)))
                group.files += 1
                group.is_cut |= len(found) == MOST_COUNTED_IN_A_FOLDER
                with suppress(OSError):
                    group.size += (self._folder / path).stat().st_size
        return sorted(groups.values(), key=lambda group: (group.is_secret, group.name))

    def files_of(self, chosen: Collection[str]) -> list[str]:
        entries = (one for one in self._entries if {self._name_of(one), SECRETS_IN + self._name_of(one)} & {*chosen})
        return [path for entry in entries for name, path in self._files_in(entry) if name in chosen]

    def names_without(self, chosen: Collection[str]) -> list[str]:
        lacking = (self._name_of(entry) for entry in self._entries if any(self._files_in(entry)))
        return [*self.installed, *dict.fromkeys(name for name in lacking if name not in chosen)]

    def _files_in(self, entry: str) -> Iterator[tuple[str, str]]:
        """Each with its group's name. A secret never comes with the folder that it lies in."""
        name = self._name_of(entry)
        for file in files_at(self._folder / entry):
            path = str(file.relative_to(self._folder))
            if path not in self._brought_anyway and os.path.isfile(file):  # noqa: PTH113
                yield SECRETS_IN + name if _is_secret(path) and not _is_secret(entry) else name, path

    def _name_of(self, entry: str) -> str:
        if os.path.isdir(self._folder / entry):  # noqa: PTH112
            return show_controls(f"{entry}/")
        suffix = PurePosixPath(entry).suffix
        return show_controls(f"*{suffix}" if suffix and not _is_secret(entry) else entry)

    def _holds_packages(self, path: str) -> bool:
        with suppress(OSError):
            names = os.listdir(self._folder / path)  # noqa: PTH208
            return path.endswith("node_modules") or is_virtual_environment(names)
        return False


def _is_secret(path: str) -> bool:
    return any(map(looks_like_a_secret, path.split("/")))
