"""Finds the command that starts Hermes's gateway, however Hermes was installed."""

import asyncio
import json
import shutil
from contextlib import suppress
from pathlib import Path

from django.conf import settings

from agents.hermes import home
from core.processes.child import run
from core.programs import Program, ProgramMissing, head_of, interpreter_of

BOOTSTRAP = Path(__file__).with_name("bootstrap.py")
GATEWAY_MODULE = "tui_gateway.entry"
# Where the makers' installer puts its launcher, and where its earlier versions put a virtual environment.
LAUNCHER_FOLDER = "hermes-agent/.hermes/bin"
VENV_FOLDER = "hermes-agent/venv/bin"

HERMES_PROGRAM = Program(
    "hermes", "MISSION_CONTROL_HERMES_BIN", (f"~/.hermes/{LAUNCHER_FOLDER}", f"~/.hermes/{VENV_FOLDER}")
)


class NoGateway(Exception):
    """The message says why."""


class GatewayTooSlow(NoGateway):
    def __init__(self) -> None:
        super().__init__("the gateway did not answer in time")


async def gateway_command() -> list[str]:
    if settings.HERMES_TRANSPORT == "cli":
        raise NoGateway("MISSION_CONTROL_HERMES_TRANSPORT is cli")
    # A gateway would make the missing profile's folder, and so hide the mistake.
    if problem := await asyncio.to_thread(home.profile_problem):
        raise NoGateway(problem.rstrip("."))
    try:
        script = await asyncio.to_thread(HERMES_PROGRAM.find)
    except ProgramMissing as cause:
        raise NoGateway(str(cause)) from None
    if python := await asyncio.to_thread(_own_python, script):
        # -P keeps the working folder off the module path, where a file of the operator's could hide one of Hermes's.
        return _with_patches([str(python), "-P", "-c", f"import runpy; runpy.run_module({GATEWAY_MODULE!r})"])
    return _with_patches(await _ask_launcher(script))


def _own_python(script: Path) -> Path | None:
    """The interpreter of a Hermes that lives in a virtual environment."""
    script = script.resolve()
    head = head_of(script)
    if LAUNCHER_FOLDER in head:
        # A Python beside the launcher is some other program's.
        return None
    named = Path(interpreter_of(script) or "")
    candidates = [named] if named.is_absolute() and named.name.startswith("python") else []
    candidates.append(script.with_name("python"))
    if "hermes-agent/venv" in head:
        homes = (settings.HERMES_HOME, Path("~/.hermes").expanduser())
        candidates[:0] = [one / VENV_FOLDER / "python" for one in homes]
    return next(filter(shutil.which, candidates), None)


async def _ask_launcher(script: Path) -> list[str]:
    """Asked at each start, because an update of Hermes can move its interpreter."""
    question: list[str | Path] = [script, "--print-runtime-command", "--module", GATEWAY_MODULE]
    answer = await run(question, seconds=settings.START_TIMEOUT / 4)
    with suppress(ValueError):
        argv = json.loads(answer.stdout.strip().rpartition("\n")[2])
        if answer.exit_code == 0 and argv and isinstance(argv, list):
            return list(map(str, argv))
    raise NoGateway("Hermes's own Python was not found, and `hermes --print-runtime-command` did not name it")


def _with_patches(argv: list[str]) -> list[str]:
    """A command of another form is run as it is, and the patches are then reported as missing."""
    if argv[-2:-1] != ["-c"]:
        return argv
    # A minute more than our own limit on an answer, so that ours always ends first.
    patience = int(settings.ANSWER_TIMEOUT) + 60
    return [*argv[:-1], f"import runpy; runpy.run_path({str(BOOTSTRAP)!r})['prepare']({patience})\n{argv[-1]}"]
