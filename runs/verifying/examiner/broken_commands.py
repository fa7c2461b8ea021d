"""Tells, by its output, a command that would fail on any work from one that fails on this."""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from runs.verifying.set_up import programs_missing_in

_BAD_SHELL = re.compile(r"^\S*sh: (?:-c: line \d+|\d+): .*(?:[Ss]yntax error|unexpected EOF)", re.MULTILINE)
_NO_CONFINEMENT = re.compile(r"bwrap: |sandbox-exec: |The command could not be started under Landlock")
# The error arose in the Python that the command itself holds, and not in a file of the work.
_IN_ITS_OWN_PYTHON = r'^ *File "<(?:string|stdin)>", line \d+.*\n(?:    .*\n)*'
_BAD_PYTHON = re.compile(rf"{_IN_ITS_OWN_PYTHON}(?:Syntax|Indentation)Error", re.MULTILINE)
_NO_MODULE = re.compile(
    rf"(?:{_IN_ITS_OWN_PYTHON}ModuleNotFoundError|^\S*python[\d.]*): No module named '?(\w+)'?$", re.MULTILINE
)
# As Python, Node, pytest and dash say it.
_NO_SCRIPT = re.compile(
    r"(?:can't open file '|Cannot find (?:module|package) '|file or directory not found: |sh: \d+: cannot open )"
    r"([^':\n]+)"
)


def fails_on_any_work(command: str, output: str, *, paths_of_the_work: Iterable[str]) -> bool:
    """The paths are those that the work has, had or should have. To find one of them missing is a real finding."""
    programs = programs_missing_in(output)
    # With a traceback Python did start, so it is the work that gave it bad code.
    is_malformed = _BAD_SHELL.search(output) or (_BAD_PYTHON.search(output) and "Traceback" not in output)
    if is_malformed or _NO_CONFINEMENT.match(output) or any("/" not in name for name in programs):
        return True
    parts = {part for path in paths_of_the_work for part in PurePosixPath(path).parts}
    known = parts | {part.partition(".")[0] for part in parts}
    missing = (*programs, *_NO_SCRIPT.findall(output), *_NO_MODULE.findall(output))
    return any(_names(command, name) for name in {PurePosixPath(path).name for path in missing} - known)


def _names(command: str, name: str) -> bool:
    return bool(re.search(rf"(?<![\w.-]){re.escape(name)}(?![\w-])", command))
