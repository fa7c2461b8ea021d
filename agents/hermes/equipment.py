"""What Hermes fixes for a whole process, so that only turns which agree on it can share one."""

import os
from dataclasses import dataclass
from pathlib import Path

from agents.events import TurnSpec
from agents.hermes import home
from agents.permissions import Permissions
from core.confinement.rules import SHARED_TEMPORARY, Access, Confinement

WRITE_ROOTS = "HERMES_WRITE_SAFE_ROOT"


@dataclass(frozen=True)
class Equipment:
    toolsets: str = ""
    skill: str = ""
    # The only folders that its file tools may write to, if they are held to any.
    write_roots: tuple[Path, ...] = ()
    confinement: Confinement | None = None
    environment: frozenset[tuple[str, str]] = frozenset()

    @classmethod
    def for_turn(cls, spec: TurnSpec) -> "Equipment":
        environment = frozenset(spec.environment.items())
        return cls(spec.toolsets, spec.skill, _write_roots(spec), spec.confinement, environment)

    def variables(self) -> dict[str, str]:
        """It reads the disk."""
        roots = {WRITE_ROOTS: os.pathsep.join(map(str, self.write_roots))} if self.write_roots else {}
        return home.environment() | dict(self.environment) | roots


ORDINARY = Equipment()


def _write_roots(spec: TurnSpec) -> tuple[Path, ...]:
    if confinement := spec.confinement:
        return (*confinement.paths_with(Access.WRITE), confinement.temporary, SHARED_TEMPORARY)
    return (spec.workspace,) if spec.permissions is Permissions.EDITS else ()
