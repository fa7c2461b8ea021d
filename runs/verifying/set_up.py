"""Tells a first check that fails for lack of a program or a package from one that fails for lack of the work."""

import asyncio
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from core.names import some_of
from runs.models.parts import Command
from runs.places.base import Place

_NO_PROGRAM = re.compile(
    r"^(?:\S*/)?(?:\w*sh|make(?:\[\d+\])?|env|[\w.-]+\.sh): (?:(?:line )?\d+: )?"
    r"[‘']?(?P<name>[\w./+-]+)[’']?: (?:command not found|not found|No such file or directory)$",  # noqa: RUF001
    re.MULTILINE,
)
# A name with a dot is a missing part of a package that is there.
_NO_PACKAGE = re.compile(
    r"No module named '?(?P<python>\w+)'?$|Cannot find (?:module|package) '(?P<node>(?:@[\w.-]+/)?\w[\w.-]*)",
    re.MULTILINE,
)
_MANIFESTS = ("pyproject.toml", "setup.cfg", "setup.py", "Pipfile", "requirements*.txt", "package.json")
# A goal may name one of these without being asked to write it.
_TOOLS = frozenset({"pytest", "mypy", "ruff", "flake8", "black", "coverage", "tox", "nox", "build", "pip", "django"})


async def set_up_fault_in(failed: list[Command], place: Place) -> str:
    """In words. It is empty for the same fault a second time, since the operator has then chosen to go on."""
    verification = place.run.verification
    missing = await asyncio.to_thread(lambda: sorted({name for one in failed for name in _missing_for(one, place)}))
    is_new = bool(missing) and missing != verification.not_installed
    verification.not_installed = missing
    if not is_new:
        return ""
    remedy = "Give a set-up command that installs it, or" if place.run.is_in_copy else "Install it, or"
    return (
        f"A check cannot run, because {some_of(missing)} is not installed where it runs. The agent was not started. "
        f"{remedy} correct the check, and resume. If installing it is part of the goal, just resume."
    )


def programs_missing_in(output: str) -> list[str]:
    return [found["name"] for found in _NO_PROGRAM.finditer(output)]


def _missing_for(check: Command, place: Place) -> Iterator[str]:
    for program in programs_missing_in(check.output):
        name = program.removeprefix(f"{place.path}/")
        # A program in the project may be the very work, unless the operator's folder has it and the copy does not.
        if "/" not in name or (os.path.exists(place.folder / name) and not os.path.exists(place.path / name)):  # noqa: PTH110
            yield name
    for found in _NO_PACKAGE.finditer(check.output):
        name = found["python"] or found["node"]
        if name in _TOOLS or _mentions(_manifests_in(place.path), name) or not _is_part_of_the_goal(name, place):
            yield name


def _is_part_of_the_goal(name: str, place: Place) -> bool:
    run = place.run
    asked = (run.title, run.instructions.prompt, *run.instructions.contract.values(), *run.verification.deliverables)
    return _mentions(" ".join(asked), name)


def _manifests_in(folder: Path) -> str:
    texts = []
    for file in (file for pattern in _MANIFESTS for file in folder.glob(pattern)):
        with suppress(OSError):
            texts.append(file.read_text(errors="replace") if file.is_file() else "")
    return "\n".join(texts)


def _mentions(text: str, name: str) -> bool:
    spellings = "[-_]".join(map(re.escape, re.split("[-_]", name)))
    return bool(re.search(rf"(?<!\w){spellings}(?!\w)", text, re.IGNORECASE))
