"""Reads a git repository of the operator's. Nothing here writes to it. Its methods block."""

import os
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from core.git import NO_OPERATOR_SETTINGS, GitFailed, git, line, split

# It stands for the branch where none is checked out. No branch can have this name.
NO_BRANCH = "HEAD"
UNTRACKED = "??"
# git keeps one of these in its folder for as long as it is in the middle of something.
_UNFINISHED = {
    "rebase-merge": "a rebase",
    "rebase-apply": "a rebase",
    "MERGE_HEAD": "a merge",
    "CHERRY_PICK_HEAD": "a cherry-pick",
    "REVERT_HEAD": "a revert",
    "sequencer": "a cherry-pick or a revert",
    "BISECT_LOG": "a bisection",
}


class Setting(NamedTuple):
    # Whether it is this repository's own, and not one for all of the operator's.
    is_local: bool
    name: str
    value: str


@dataclass(frozen=True)
class Repository:
    # The folder that it was found from, which is `top` or lies below it.
    folder: Path
    top: Path
    # The first has what all of its work trees share, and the second has this one's HEAD and index.
    git_folder: Path
    own_git_folder: Path

    @classmethod
    def of(cls, folder: Path) -> "Repository | None":
        """A folder that its repository ignores, as one for a home folder's settings does, is not in git."""
        with suppress(GitFailed, ValueError):
            places = ("--path-format=absolute", "--show-toplevel", "--git-common-dir", "--git-dir")
            top, shared, own = map(Path, line(git("rev-parse", *places, cwd=folder)).split("\n"))
            if top == folder or (top in folder.parents and not git("check-ignore", ".", cwd=folder, accepted=(0, 1))):
                return cls(folder, top, shared, own)
        return None

    @classmethod
    def at(cls, top: Path) -> "Repository | None":
        """Only one whose top is this very folder."""
        found = cls.of(top)
        return found if found and found.top == top else None

    @property
    def below(self) -> Path:
        return self.folder.relative_to(self.top)

    def git(self, *arguments: str | Path, **options: Any) -> bytes:
        return git(*arguments, cwd=self.folder, **options)

    def commit_at(self, name: str) -> str:
        """Empty if there is none."""
        return line(self.git("rev-parse", "-q", "--verify", "--end-of-options", f"{name}^{{commit}}", accepted=(0, 1)))

    def head(self) -> str:
        return self.commit_at("HEAD")

    def current_branch(self) -> str:
        return line(self.git("symbolic-ref", "-q", "HEAD", accepted=(0, 1))).removeprefix("refs/heads/") or NO_BRANCH

    def common_ancestor(self, one: str, other: str) -> str:
        """Empty for commits that share no history, or that are gone."""
        return line(self.git("merge-base", one, other, accepted=(0, 1, 128)))

    def leads_to(self, commit: str, *, start: str) -> bool:
        """Whether `commit` is in the history of `start`."""
        return self.common_ancestor(commit, start) == commit

    def in_the_middle_of(self) -> str:
        """In words. It is empty if git waits for nothing."""
        return next((what for name, what in _UNFINISHED.items() if (self.own_git_folder / name).exists()), "")

    def status(self, *, each_new_file: bool = False) -> dict[str, str]:
        """git's two letters for each path that is not as committed. A new folder may stand for its files."""
        options = (
            f"--untracked-files={'all' if each_new_file else 'normal'}",
            # To look inside a submodule, git would run the programs that the submodule's own settings name.
            "--ignore-submodules=dirty",
        )
        rows = split(self.git("--no-optional-locks", "status", "--porcelain", "-z", "--no-renames", *options))
        return {os.path.relpath(self.top / row[3:], self.folder): row[:2] for row in rows}

    def staged_since(self, commit: str) -> set[str]:
        """The paths that the index has neither as that commit nor as HEAD has them."""
        listing = ("diff-index", "--cached", "--name-only", "-z")
        unlike = [set(split(git(*listing, one, "--", cwd=self.top))) for one in (commit, "HEAD")]
        return {os.path.relpath(self.top / path, self.folder) for path in unlike[0] & unlike[1]}

    def object_format(self) -> str:
        return self.setting("extensions.objectformat") or "sha1"

    @cached_property
    def settings(self) -> list[Setting]:
        """In git's order, so a later one wins. A name is in lower case, but for its middle part."""
        words = split(self.git("config", "-z", "--list", "--show-scope"))
        found = []
        for scope, entry in zip(words[::2], words[1::2], strict=True):
            name, has_value, value = entry.partition("\n")
            if scope != "command":
                found.append(Setting(scope in ("local", "worktree"), name, value if has_value else "true"))
        return found

    def setting(self, name: str) -> str:
        return next((one.value for one in reversed(self.settings) if one.name == name), "")

    def path_setting(self, name: str) -> Path | None:
        value = self.setting(name)
        return self.top / os.path.expanduser(value) if value else None  # noqa: PTH111

    def ignore_rules(self) -> bytes:
        """Those that are not in a `.gitignore`: the operator's for every repository, then this one's."""
        usual = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config", "git/ignore")
        files = (self.path_setting("core.excludesfile") or usual, self.git_folder / "info/exclude")
        return b"\n".join(file.read_bytes() for file in files if file.is_file())


def tracked_in(folder: Path, *, also_above: bool = False) -> list[str]:
    """git keeps these even where a rule would ignore them, and so does a snapshot."""
    with suppress(GitFailed):
        return split(git("ls-files", "-z", ":/" if also_above else ".", cwd=folder))
    return []


def submodules_in(top: Path) -> dict[str, str]:
    """The path of each by its name, as `.gitmodules` has them. It asks no repository."""
    file = top / ".gitmodules"
    if file.is_symlink() or not file.is_file():
        return {}
    with suppress(GitFailed):
        query = ("config", "-z", "--file", file, "--get-regexp", r"^submodule\..*\.path$")
        entries = (one.partition("\n") for one in split(git(*query, cwd=Path("/"), env=NO_OPERATOR_SETTINGS)))
        return {name.removeprefix("submodule.").removesuffix(".path"): path for name, _, path in entries}
    return {}
