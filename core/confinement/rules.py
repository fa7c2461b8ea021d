"""What a process may read and write, as one value. Nothing here knows how the system enforces it."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

SHARED_TEMPORARY = Path("/tmp")


class Access(IntEnum):
    NONE = 0
    READ = 1
    WRITE = 2


class Rule(NamedTuple):
    """It holds for all that is in `path`, unless a rule for something deeper says otherwise."""

    path: Path
    access: Access
    # A folder to show at this hidden path, read-only, where the system can do that.
    stand_in: Path | None = None


@dataclass(frozen=True)
class Confinement:
    """Whatever no rule covers can be read, and not written. Its methods follow links, so they read the disk."""

    # The process's own temporary folder, in which it can always write.
    temporary: Path
    # A folder comes before what is in it.
    rules: tuple[Rule, ...] = ()
    # Paths inside a writable folder that stay read-only, where the system can do that and keep the folder usable.
    guarded: tuple[Path, ...] = ()

    def granting(self, access: Access, paths: Iterable[Path]) -> "Confinement":
        return self._with([Rule(real(path), access) for path in paths])

    def replacing(self, folder: Path, *, by: Path) -> "Confinement":
        return self._with([Rule(real(folder), Access.NONE, stand_in=real(by))])

    def guarding(self, paths: Iterable[Path]) -> "Confinement":
        return replace(self, guarded=(*self.guarded, *map(real, paths)))

    def revealing(self, paths: Iterable[Path]) -> "Confinement":
        """Without the rules that hide these very paths."""
        unwanted = {Rule(real(path), Access.NONE) for path in paths}
        return replace(self, rules=tuple(rule for rule in self.rules if rule not in unwanted))

    def access_to(self, path: Path) -> Access:
        path = real(path)
        if path.is_relative_to(self.temporary):
            return Access.WRITE
        covering = [rule.access for rule in self.rules if path.is_relative_to(rule.path)]
        access = covering[-1] if covering else Access.READ
        if any(map(path.is_relative_to, self.guarded)):
            return min(access, Access.READ)
        return access

    def paths_with(self, access: Access) -> list[Path]:
        return [rule.path for rule in self.rules if rule.access is access]

    def rules_in_force(self) -> list[Rule]:
        """Those whose path is there, and the one for the temporary folder."""
        complete = self.granting(Access.WRITE, [self.temporary])
        return [rule for rule in complete.rules if os.path.exists(rule.path)]

    def _with(self, rules: list[Rule]) -> "Confinement":
        """A new rule takes the place of an older one for the same path."""
        by_path = {rule.path: rule for rule in (*self.rules, *rules)}
        return replace(self, rules=tuple(by_path[path] for path in sorted(by_path)))


def real(path: Path) -> Path:
    """Unlike `Path.resolve`, it raises nothing for a link that leads in a circle."""
    return Path(os.path.realpath(path))
