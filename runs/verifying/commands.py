"""Runs the operator's checks and set-up command."""

import asyncio
import shutil

from django.conf import settings

from core.processes.child import run
from core.redaction import redact
from runs.limits import RUN_LIMITS
from runs.models.parts import Command
from runs.places.base import Place
from runs.places.blocks import note_blocks
from runs.places.bounds import variables_of

# More is kept than is shown, because cutting first could remove the prefix by which a key is found and masked.
KEPT_OUTPUT = 4 * RUN_LIMITS.check_output


async def run_command(command: str, place: Place, *, seconds: float | None = None, confined: bool = False) -> Command:
    """With `confined`, it is confined even if the run is not."""
    confined = confined or place.run.surroundings.confined
    seconds = seconds or settings.CHECK_TIMEOUT
    argv = await in_a_shell(place.command_here(command))
    confinement = await asyncio.to_thread(place.checks_confinement) if confined else None
    variables = variables_of(place.run, confined=confined)
    ended = await run(argv, seconds=seconds, cwd=place.path, env=variables, confinement=confinement, keep=KEPT_OUTPUT)
    if confinement:
        await note_blocks(place.run, ended.stdout, confinement)
    # Only a confinement that fails to start writes to the other stream.
    output = redact(ended.stdout + ended.stderr).rstrip()[-RUN_LIMITS.check_output :]
    if ended.exit_code is None:
        output += f"\n[It was stopped after {seconds:g} seconds.]"
    elif ended.exit_code != 0:
        output += f"\n[Exit code {ended.exit_code}]"
    return Command(command, passed=ended.exit_code == 0, output=output.strip())


async def in_a_shell(command: str) -> list[str]:
    shell = await asyncio.to_thread(shutil.which, "bash") or "/bin/sh"
    # The first line joins the two outputs, in the order that a terminal would show them.
    return [shell, "-c", f"exec 2>&1\n{command}"]
