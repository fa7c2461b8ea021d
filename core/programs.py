"""Finds a program that the operator has installed."""

import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings

# These are searched after PATH, because a server that is started at login often has almost nothing on its PATH.
USUAL_FOLDERS = ("~/.local/bin", "/opt/homebrew/bin", "/usr/local/bin")


class ProgramMissing(Exception):
    """The message names the exact cause."""


class ProgramBroken(ProgramMissing):
    pass


@dataclass(frozen=True)
class Program:
    command: str
    variable: str
    own_folders: tuple[str, ...] = ()

    def find(self) -> Path:
        if chosen := settings.PROGRAMS[self.variable]:
            found = shutil.which(Path(chosen).expanduser())
            cause = f"{self.variable} names no program that can be run"
        else:
            folders = [*os.get_exec_path(), *map(os.path.expanduser, (*self.own_folders, *USUAL_FOLDERS))]
            found = shutil.which(self.command, path=os.pathsep.join(folders))
            cause = (
                f"`{self.command}` is not on the server's PATH or in the usual folders; {self.variable} can name it"
            )
        if found is None:
            raise ProgramMissing(cause)
        path = Path(found).absolute()
        if (interpreter := interpreter_of(path)) and not shutil.which(interpreter):
            raise ProgramBroken(f"its interpreter, {interpreter}, is gone")
        return path


def head_of(script: Path) -> str:
    with script.open("rb") as file:
        return file.read(1024).decode(errors="replace")


def interpreter_of(script: Path) -> str | None:
    """The program that a script's first line names."""
    head = head_of(script)
    words = head[2:].partition("\n")[0].split() if head.startswith("#!") else []
    if words and Path(words[0]).name == "env":
        words = [word for word in words[1:] if not word.startswith("-") and "=" not in word]
    return words[0] if words else None
