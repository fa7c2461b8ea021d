"""Calls git. It blocks, so use it from a thread."""

import os
import re
import subprocess
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import IO

from core.errors import WriteFailed
from core.processes.environment import child_environment

SECONDS = 900
# This version brought `merge-tree --write-tree`, which merges without touching a file.
OLDEST = (2, 38)

# A repository's settings can name programs for git to run, and git must not do so on our behalf.
_NO_PROGRAMS = ("-c", "core.fsmonitor=false", "-c", f"core.hooksPath={os.devnull}")
# They can also have git fetch a missing object in the middle of any command, with a program of their choice.
_NO_FETCHING = {"GIT_ALLOW_PROTOCOL": ""}
# Most of git's variables would point it at another repository or change its output. These only say how it is set up.
_SET_UP_BY = ("GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM", "GIT_SSH", "GIT_SSL", "GIT_LFS")
NO_OPERATOR_SETTINGS = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}


class GitFailed(WriteFailed):
    def __init__(self, cause: str) -> None:
        super().__init__(f"git could not go on ({cause.strip()[-250:]}); fix that, then try again.")


def git(
    *arguments: str | Path,
    cwd: Path,
    given: bytes = b"",
    env: Mapping[str, str] | None = None,
    accepted: tuple[int, ...] = (0,),
    into: IO[bytes] | None = None,
) -> bytes:
    """Gives what git printed, unless that goes `into` a file."""
    inherited = {
        name: value
        for name, value in child_environment().items()
        if name.startswith(_SET_UP_BY) or not name.startswith("GIT_")
    }
    try:
        ended = subprocess.run(
            ["git", *_NO_PROGRAMS, *arguments],
            cwd=cwd,
            env={**inherited, "GIT_FLUSH": "0", **_NO_FETCHING, **(env or {})},
            input=given,
            stdout=into or subprocess.PIPE,
            stderr=subprocess.PIPE,
            timeout=SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise GitFailed(str(error)) from None
    if ended.returncode not in accepted:
        raise GitFailed(ended.stderr.decode(errors="replace") or f"it ended with code {ended.returncode}")
    return ended.stdout or b""


def ignored_among(paths: Iterable[str], asking: Callable[..., bytes], *, below: str = "") -> set[str]:
    """`asking` is `git check-ignore` in some folder, and `below` is where in that folder the paths are."""
    # The dot keeps git from reading a name that starts with a colon as a pattern.
    by_name = {f"./{below}{path}": path for path in paths}
    return {by_name[name] for name in split(asking("-z", "--stdin", given=joined(by_name), accepted=(0, 1)))}


def joined(items: Iterable[str]) -> bytes:
    """A list as git's `-z` takes it, in which a name can hold any character."""
    return os.fsencode("".join(f"{item}\0" for item in items))


def split(output: bytes) -> list[str]:
    return os.fsdecode(output).split("\0")[:-1]


def line(output: bytes) -> str:
    return os.fsdecode(output).removesuffix("\n")


def why_unavailable() -> str:
    needed = "Copies, Reject and Undo need git {}.{} or later".format(*OLDEST)
    with suppress(GitFailed):
        if (version := _version()) >= OLDEST:
            return ""
        # The operator may upgrade it while the server runs.
        _version.cache_clear()
        return "{}, and this computer has {}.{}. Get it from git-scm.com.".format(needed, *version)
    return f"{needed}, and this computer has none. Get it from git-scm.com."


@cache
def _version() -> tuple[int, ...]:
    return tuple(map(int, [*re.findall(rb"\d+", git("version", cwd=Path("/"))), 0, 0][:2]))
