"""How a command of the operator's is started on a run's result."""

import asyncio
from dataclasses import dataclass
from pathlib import Path

from core.confinement.rules import Confinement
from core.errors import WrongState
from runs import machine
from runs.models import Run
from runs.places.bench import Bench, bench_for
from runs.places.bounds import variables_of
from runs.verifying.commands import in_a_shell


@dataclass(frozen=True)
class Launch:
    argv: list[str]
    folder: Path
    variables: dict[str, str]
    confinement: Confinement | None


def require_tryable(run: Run) -> None:
    machine.require(run.state, machine.IN_HAND)
    if not run.has_result:
        raise WrongState("This run has no result to try; resume it first.")


async def launch_for(command: str, run: Run, *, purpose: str, port: int) -> Launch:
    """Hold the run's lock, and let nothing run in that purpose's copy meanwhile."""
    bench = await bench_for(run, purpose=purpose, kind=Bench)
    surroundings = bench.run.surroundings
    surroundings.port = port
    confinement = await asyncio.to_thread(bench.checks_confinement) if surroundings.confined else None
    return Launch(await in_a_shell(bench.command_here(command)), bench.path, variables_of(bench.run), confinement)
