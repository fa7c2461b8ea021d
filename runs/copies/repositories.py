"""Reads the operator's own git repository. Nothing here writes to it."""

import glob
import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from core.git import NO_OPERATOR_SETTINGS, GitFailed, git, joined, line, split
from runs.copies.trees import Entry, files_in

NAMELESS = {"user.name": "Mission Control", "user.email": "mission-control@localhost"}


@dataclass(frozen=True)
class Repository:
    # The operator's folder, which is `top` or lies below it.
    folder: Path
    top: Path
    git_folder: Path

    @classmethod
    def of(cls, folder: Path) -> "Repository | None":
        """A folder that its repository ignores, as one for a home folder's settings does, is not in git."""
        with suppress(GitFailed, ValueError):
            found = git("rev-parse", "--path-format=absolute", "--show-toplevel", "--git-common-dir", cwd=folder)
            top, git_folder = map(Path, line(found).split("\n"))
            if top == folder or (top in folder.parents and not git("check-ignore", ".", cwd=folder, accepted=(0, 1))):
                return cls(folder, top, git_folder)
        return None

    def head(self) -> str:
        return line(git("rev-parse", "--quiet", "--verify", "HEAD", cwd=self.folder, accepted=(0, 1)))

    def files_at(self, commit: str) -> dict[str, Entry]:
        return files_in(git("ls-tree", "-r", "-z", commit, cwd=self.folder)) if commit else {}

    def ignore_rules(self) -> bytes:
        """Those that are not in a `.gitignore`: the operator's for every repository, then this one's."""
        setting = ("config", "--path", "--default", "~/.config/git/ignore", "core.excludesFile")
        files = (self.top / line(git(*setting, cwd=self.folder)), self.git_folder / "info/exclude")
        return b"\n".join(file.read_bytes() for file in files if file.is_file())

    def clone_into(self, top: Path, *, also_ignoring: Iterable[str]) -> None:
        """Give a copy the history, with no files yet. Uncommitted work then shows there as uncommitted."""
        git(
            "clone",
            "--quiet",
            "--shared",
            "--no-checkout",
            "--template=",
            "--origin=origin",
            *(f"--config={name}={value}" for name, value in self._settings_for_commits().items()),
            self.top,
            top,
            cwd=self.top,
            env={"GIT_ALLOW_PROTOCOL": "file"},
        )

        def there(*arguments: str, given: bytes = b"") -> bytes:
            return git(*arguments, cwd=top, given=given, env=NO_OPERATOR_SETTINGS)

        # Its origin is the operator's folder, which a push would write to.
        there("remote", "remove", "origin")
        if head := self.head():
            there("read-tree", head)
        (top / ".git/info").mkdir(exist_ok=True)
        below = self.folder.relative_to(self.top)
        further = [glob.escape(os.fsencode(Path("/", below, name))) for name in also_ignoring]
        (top / ".git/info/exclude").write_bytes(b"\n".join([self.ignore_rules(), *further]))
        (top / below).mkdir(parents=True, exist_ok=True)
        if below.parts:
            # The rest of the repository is not copied, and must not look deleted.
            outside = (path for path in split(there("ls-files", "-z")) if not path.startswith(f"{below}/"))
            there("update-index", "--skip-worktree", "-z", "--stdin", given=joined(outside))
        for rules in (above / ".gitignore" for above in below.parents):
            if (self.top / rules).is_file():
                shutil.copyfile(self.top / rules, top / rules)

    def _settings_for_commits(self) -> dict[str, str]:
        """So that a commit works in the copy. It cannot be signed there, since the keys are out of reach."""
        found = git("config", "-z", "--get-regexp", r"^user\.(name|email)$", cwd=self.folder, accepted=(0, 1))
        identity = {name: value for name, _, value in (entry.partition("\n") for entry in split(found)) if value}
        return NAMELESS | identity | {"commit.gpgSign": "false", "tag.gpgSign": "false"}


def tracked_in(folder: Path) -> list[str]:
    """git keeps these even where a rule would ignore them, and so does a snapshot."""
    with suppress(GitFailed):
        return split(git("ls-files", "-z", cwd=folder))
    return []
