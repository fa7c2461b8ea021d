"""What the planner, which has no tools, is shown of the operator's files. These functions block."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings

from core.git import GitFailed, git, ignored_among, split
from core.redaction import looks_like_a_secret, redact, show_controls
from core.text import excerpt_of, quoted

MOST_LISTED, MOST_LEVELS, MOST_READ_IN_A_FOLDER = 400, 5, 2000
OPENING_BYTES, MOST_OPENED = 3000, 5
MOST_CHANGES_LISTED = 30

_README = re.compile(r"readme(?:\.(?:md|markdown|rst|txt))?", re.IGNORECASE)
_FOR_AGENTS = re.compile(r"(?:agents|claude|hermes)\.md", re.IGNORECASE)
_MANIFEST = re.compile(
    r"pyproject\.toml|package\.json|cargo\.toml|go\.mod|gemfile|composer\.json|pom\.xml|build\.gradle(?:\.kts)?"
    r"|requirements\.txt|setup\.cfg",
    re.IGNORECASE,
)
_INSTALLED = {"node_modules", "__pycache__"}

IgnoredAmong = Callable[[list[str]], set[str]]


def view_of_folder(folder: Path) -> str:
    try:
        paths = listed_in(folder, most=MOST_LISTED + 1)
    except GitFailed:
        return "The mission's folder is not listed: it is gone, or git could not say which of its files are ignored."
    names = [show_controls(path).replace("\n", " ") for path in sorted(paths[:MOST_LISTED])]
    listing = "\n".join([*names, *["(and more)"] * (len(paths) > MOST_LISTED)]) or "(nothing yet)"
    worth_opening = [path for kind in (_README, _FOR_AGENTS, _MANIFEST) for path in paths if kind.fullmatch(path)]
    openings = (_opening_of(folder / path) for path in worth_opening[:MOST_OPENED])
    parts = (_state_in_git(folder), as_quoted(f"The mission's folder, {MOST_LEVELS} levels deep", listing), *openings)
    return "\n\n".join(filter(None, parts))


def listed_in(folder: Path, *, most: int = MOST_LISTED) -> list[str]:
    """Nothing hidden, ignored, linked or named like a secret. It raises `GitFailed`."""
    with _ignore_rules_of(folder) as ignored_among:
        return list(islice(_paths_in(folder, ignored_among), most))


def _state_in_git(folder: Path) -> str:
    with suppress(GitFailed):
        if git("check-ignore", ".", cwd=folder, accepted=(0, 1)):
            return ""
        options = ("--porcelain", "-z", "--branch", "--no-renames", "--ignore-submodules=dirty", "--", ".")
        branch, *changes = split(git("--no-optional-locks", "status", *options, cwd=folder))
        shown = [row for row in changes if not any(map(is_private, filter(None, row[3:].split("/"))))]
        more = ["(and more)"] * (len(shown) > MOST_CHANGES_LISTED)
        rows = (show_controls(row).replace("\n", " ") for row in (branch, *shown[:MOST_CHANGES_LISTED], *more))
        return as_quoted("git's branch, and what is not committed", "\n".join(rows))
    return ""


def _paths_in(folder: Path, ignored_among: IgnoredAmong) -> Iterator[str]:
    """The top level first. A folder's path ends with a slash."""
    level = [""]
    for _ in range(MOST_LEVELS):
        found = list(islice((path for parent in level for path in _entries(folder, parent)), MOST_READ_IN_A_FOLDER))
        ignored = ignored_among(found)
        shown = [path for path in found if path not in ignored]
        yield from shown
        # A repository inside the folder has ignore rules of its own, which this one's git does not know.
        level = [path for path in shown if path.endswith("/") and not _is_closed(folder / path)]


def _entries(folder: Path, parent: str) -> list[str]:
    with suppress(OSError), os.scandir(folder / parent) as entries:
        return sorted(
            f"{parent}{entry.name}{'/' * entry.is_dir()}"
            for entry in islice(entries, MOST_READ_IN_A_FOLDER)
            if not (entry.is_symlink() or entry.name in _INSTALLED or is_private(entry.name))
        )
    return []


def _is_closed(folder: Path) -> bool:
    marks = (folder / ".git", folder / "pyvenv.cfg")
    return folder == settings.STATE_DIR.resolve() or any(map(os.path.lexists, marks))


def is_private(name: str) -> bool:
    return name.startswith(".") or looks_like_a_secret(name)


@contextmanager
def _ignore_rules_of(folder: Path) -> Iterator[IgnoredAmong]:
    with TemporaryDirectory() as scratch:
        env = {}
        is_in_git = git("rev-parse", "--git-dir", cwd=folder, accepted=(0, 128))
        # A repository of a home folder's settings ignores every project below it, which says nothing about them.
        if not is_in_git or git("check-ignore", ".", cwd=folder, accepted=(0, 1)):
            # A folder that is not in git can still have a .gitignore.
            git("init", "--quiet", "--bare", "--template=", scratch, cwd=folder)
            env = {"GIT_DIR": scratch, "GIT_WORK_TREE": str(folder)}

        asking = partial(git, "check-ignore", "--no-index", cwd=folder, env=env)

        def ignored(paths: list[str]) -> set[str]:
            found = ignored_among((path.rstrip("/") for path in paths), asking)
            return {path for path in paths if path.rstrip("/") in found}

        yield ignored


def _opening_of(file: Path) -> str:
    with suppress(OSError):
        if file.is_file() and not is_private(file.name) and (start := excerpt_of(file.open("rb"), OPENING_BYTES)):
            return as_quoted(f"{'The start of ' * start.is_cut}{file.name}", start.text)
    return ""


def as_quoted(label: str, text: str) -> str:
    return quoted(label, redact("\n".join(text.splitlines())))
