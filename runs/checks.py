"""Runs the operator's checks. These are the only commands that Mission Control hands to a shell."""

import asyncio
import shutil
from pathlib import Path
from typing import TypedDict

from django.conf import settings

from core.processes.child import run
from core.redaction import redact
from runs.limits import RUN_LIMITS
from runs.models import Run


class Check(TypedDict):
    command: str
    passed: bool | None
    output: str


def not_yet_run(command: str) -> Check:
    return Check(command=command, passed=None, output="")


def all_not_yet_run(of: Run) -> list[Check]:
    return [not_yet_run(check["command"]) for check in of.checks]


async def check_run(command: str, workspace: Path) -> Check:
    shell = await asyncio.to_thread(shutil.which, "bash") or "/bin/sh"
    # The first line joins the two outputs, in the order that a terminal would show them.
    argv = [shell, "-c", f"exec 2>&1\n{command}"]
    # More is kept than is shown, because cutting first could remove the prefix by which a key is found and masked.
    ended = await run(argv, seconds=settings.CHECK_TIMEOUT, cwd=workspace, keep=4 * RUN_LIMITS.check_output)
    kept = redact(ended.stdout).rstrip()[-RUN_LIMITS.check_output :]
    ending = {0: "", None: f"[It was stopped after {settings.CHECK_TIMEOUT:g} seconds.]"}
    output = f"{kept}\n{ending.get(ended.exit_code, f'[Exit code {ended.exit_code}]')}"
    return Check(command=command, passed=ended.exit_code == 0, output=output.strip())
