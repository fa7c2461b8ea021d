"""The git side of a copy: the repositories that it is given, and what the agent has committed there. It blocks."""

import glob
import json
import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from core.git import NO_OPERATOR_SETTINGS, GitFailed, git, joined, split
from runs.copies.reach import Reach
from runs.copies.trees import Notes, is_behind_link
from runs.repositories.repository import Repository
from runs.repositories.twin import make_twin


@dataclass(frozen=True)
class History:
    # The top of the copy's repository, and a file of ours that the agent cannot change.
    top: Path
    record: Path

    def give(self, original: Repository, notes: Notes, copy: Reach, *, branch: str, litter: Iterable[str]) -> None:
        """For the repository itself and each one inside it. Uncommitted work then shows there as uncommitted."""
        branch = branch or original.current_branch()
        own = make_twin(original, top=self.top, git_folder=self.top / ".git", head=original.head(), branch=branch)
        with (self.top / ".git/info/exclude").open("ab") as rules:
            rules.write(b"\n".join(glob.escape(os.fsencode(Path("/", original.below, one))) for one in litter))
        if copy.top != self.top:
            self._hide_the_rest(original)
        borrowed = list(own.borrowed)
        for path in sorted(notes.repositories):
            borrowed += self._give_inner(original, path, copy)
        self.record.write_text(json.dumps({"borrowed": list(map(str, borrowed)), "commits": own.commits}))

    def borrowed_folders(self) -> list[Path]:
        return list(map(Path, self._recorded("borrowed")))

    def commits_left_behind(self, *, began_at: str) -> list[str]:
        """The branches with new commits that the copy's files do not come from."""
        known = {began_at, *self._recorded("commits")}
        listing = ("for-each-ref", "--format=%(objectname) %(refname:short)", "--no-merged=HEAD")
        rows = (row.split(" ") for row in self._ask(*listing, "refs/heads", "refs/stash").splitlines())
        return [name for commit, name in rows if commit not in known]

    def commit_messages(self, *, began_at: str) -> list[str]:
        """Those of the agent's own commits, the oldest first."""
        known = "".join(f"^{commit}\n" for commit in {began_at, *self._recorded("commits")} if commit)
        listing = ("rev-list", "--reverse", "--no-merges", "--max-count=50", "--no-commit-header", "--format=%B%x00")
        found = self._ask(*listing, "--ignore-missing", "HEAD", "--stdin", given=known.encode())
        return [message.strip() for message in found.split("\0") if message.strip()]

    def _give_inner(self, outer: Repository, path: str, copy: Reach) -> list[Path]:
        top = copy.top / copy.from_top(path)
        inner = Repository.at(Path(os.path.normpath(outer.folder / path)))
        if not inner or is_behind_link(copy.folder, f"{path}/.git") or not top.is_dir():
            return []
        # git keeps a submodule's history inside the outer repository's, and its own commands count on that.
        is_absorbed = inner.git_folder.is_relative_to(outer.git_folder / "modules")
        git_folder = (
            self.top / ".git" / inner.git_folder.relative_to(outer.git_folder) if is_absorbed else top / ".git"
        )
        return make_twin(
            inner, top=top, git_folder=git_folder, head=inner.head(), branch=inner.current_branch()
        ).borrowed

    def _hide_the_rest(self, original: Repository) -> None:
        """Only a part of the repository is copied, and the rest must not look deleted."""
        tracked = split(git("ls-files", "-z", cwd=self.top, env=NO_OPERATOR_SETTINGS))
        outside = joined(path for path in tracked if not path.startswith(f"{original.below}/"))
        git("update-index", "--skip-worktree", "-z", "--stdin", cwd=self.top, given=outside, env=NO_OPERATOR_SETTINGS)
        for rules in (above / ".gitignore" for above in original.below.parents):
            if (original.top / rules).is_file():
                shutil.copyfile(original.top / rules, self.top / rules)

    def _ask(self, *arguments: str, given: bytes = b"") -> str:
        """The agent may have done anything to its repository, so an error only means that there is nothing to tell."""
        if (self.top / ".git").is_dir():
            with suppress(GitFailed):
                return git(*arguments, cwd=self.top, given=given, env=NO_OPERATOR_SETTINGS).decode(errors="replace")
        return ""

    def _recorded(self, what: str) -> list[str]:
        return list(json.loads(self.record.read_text())[what]) if self.record.exists() else []
