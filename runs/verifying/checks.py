"""Runs the operator's checks and set-up command. These are all that Mission Control hands to a shell."""

import asyncio
import shutil
from typing import NotRequired, TypedDict

from django.conf import settings

from core.processes.child import run
from core.redaction import redact
from runs.limits import RUN_LIMITS
from runs.models import Run
from runs.places.base import Place
from runs.places.blocks import note_blocks
from runs.places.bounds import variables_of


class Check(TypedDict):
    command: str
    # `None` until it has run.
    passed: bool | None
    output: str
    # Whether it passed before the agent began, if that is known.
    passed_before: NotRequired[bool | None]


def not_yet_run(command: str) -> Check:
    return Check(command=command, passed=None, output="")


def all_not_yet_run(of: Run) -> list[Check]:
    return [check | not_yet_run(check["command"]) for check in of.checks]


async def check_run(command: str, place: Place, *, seconds: float | None = None) -> Check:
    seconds = seconds or settings.CHECK_TIMEOUT
    shell = await asyncio.to_thread(shutil.which, "bash") or "/bin/sh"
    # The first line joins the two outputs, in the order that a terminal would show them.
    argv = [shell, "-c", f"exec 2>&1\n{place.command_here(command)}"]
    confinement = await asyncio.to_thread(place.checks_confinement) if place.run.confined else None
    # More is kept than is shown, because cutting first could remove the prefix by which a key is found and masked.
    keep = 4 * RUN_LIMITS.check_output
    variables = variables_of(place.run)
    ended = await run(argv, seconds=seconds, cwd=place.path, env=variables, confinement=confinement, keep=keep)
    if confinement:
        await note_blocks(place.run, ended.stdout, confinement)
    # Only a confinement that fails to start writes to the other stream.
    kept = redact(ended.stdout + ended.stderr).rstrip()[-RUN_LIMITS.check_output :]
    ending = {0: "", None: f"[It was stopped after {seconds:g} seconds.]"}
    output = f"{kept}\n{ending.get(ended.exit_code, f'[Exit code {ended.exit_code}]')}"
    return Check(command=command, passed=ended.exit_code == 0, output=output.strip())
