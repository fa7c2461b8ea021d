"""An agent's process must reach its own records and keys. The commands that it runs need neither."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from core.confinement import landlock, methods
from core.confinement.rules import Access, Confinement, real

# The code that runs inside an agent's confinement: our Python, and the top of our packages.
_OUR_CODE = (Path(sys.prefix), Path(sys.base_prefix), Path(__file__).parents[2])


@dataclass(frozen=True)
class AgentsOwn:
    """What an agent needs on top of a run's confinement. Its methods block."""

    program: Path
    # The folders in which it keeps its records, and what in those it has no cause to change.
    records: Sequence[Path]
    settings: Sequence[Path]
    keys: Sequence[Path]

    def confinement_of_process(self, of_run: Confinement) -> Confinement:
        # A rule changes nothing for what is readable anyway, except that it stays in sight if it lies in /tmp.
        code = [path for path in (self.program, *_OUR_CODE) if of_run.access_to(path) is Access.READ]
        return (
            of_run.revealing(self.keys)
            .granting(Access.READ, [path for path in code if not _is_in_any(path, self.records)])
            .granting(Access.WRITE, self.records)
            .guarding(self.settings)
        )

    def prefix_for_commands(self, of_run: Confinement) -> list[str]:
        """The words that take its records and keys away again. Only Landlock works inside another confinement."""
        if not methods.passes_probe(methods.LANDLOCK):
            return []
        rules = of_run.granting(Access.READ, self.records).rules
        return landlock.withholding(rule for rule in rules if _is_in_any(rule.path, [*self.records, *self.keys]))


def _is_in_any(path: Path, folders: Sequence[Path]) -> bool:
    return any(real(path).is_relative_to(real(folder)) for folder in folders)
