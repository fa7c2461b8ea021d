"""Points prompts, commands and links that name the operator's folder at the run's copy."""

import os
import re
import shlex
from pathlib import Path

from runs.copies.reach import Reach
from runs.copies.trees import LINK, Snapshot

_CLOSED_QUOTES = re.compile(r"""(?:[^'"\\]|\\.|'[^']*'|"(?:[^"\\]|\\.)*")*""", re.DOTALL)


def text_for_copy(text: str, *, folder: Path, copy: Path) -> str:
    return _mentions(folder, copy).sub(lambda _: str(copy), text)


def command_for_copy(command: str, *, folder: Path, copy: Path) -> str:
    """The copy's path may hold spaces where the folder's has none, as the state folder's does on macOS."""

    def quoted(mention: re.Match[str]) -> str:
        before = command[: mention.start()]
        closed = _CLOSED_QUOTES.match(before)
        # A quote that is open here is closed before the path, and opened again after it.
        open_quote = before[closed.end() :][:1] if closed else ""
        word = shlex.quote(str(copy))
        return word if word == str(copy) else f"{open_quote}{word}{open_quote}"

    return _mentions(folder, copy).sub(quoted, command)


def point_links_at_copy(snapshot: Snapshot, *, folder: Path, copy: Reach) -> None:
    """A link that leads into `folder` by a full path would let a write in the copy change the operator's files."""
    for link in (copy.top / copy.from_top(path) for path, entry in snapshot.files.items() if entry.mode == LINK):
        if not (target := link.readlink()).is_absolute():
            continue
        # The second spelling is for a path that reaches the folder through some other link.
        spellings = (Path(os.path.normpath(target)), Path(os.path.realpath(target)))
        if inside := next((one for one in spellings if one.is_relative_to(folder)), None):
            link.unlink()
            link.symlink_to(os.path.relpath(copy.top / inside.relative_to(folder), link.parent))


def _mentions(folder: Path, copy: Path) -> re.Pattern[str]:
    # The copy comes first, since its own path starts with the folder's where that holds the state folder.
    spellings, home = [str(copy), str(folder)], Path.home().resolve()
    if home in folder.parents:
        spellings += [f"{start}/{folder.relative_to(home)}" for start in (Path.home(), "~", "$HOME", "${HOME}")]
    either = "|".join(re.escape(spelling).replace(r"\ ", r"\\? ") for spelling in spellings)
    # Neither /old/home/me/site nor /home/me/site.bak is the folder /home/me/site.
    return re.compile(rf"(?<![\w.~-])(?:{either})(?![\w-]|\.\w)")
