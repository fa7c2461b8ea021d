"""A branch in the operator's repository, whether or not it is checked out. Its methods block."""

import os
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from core.errors import Busy, WrongState
from core.git import git, line, split
from runs.repositories.repository import NO_BRANCH, Repository


@dataclass(frozen=True)
class Branch:
    repository: Repository
    name: str

    @classmethod
    def of(cls, folder: Path, name: str) -> "Branch":
        if not (repository := Repository.of(folder)):
            raise WrongState(f"The folder {folder} is gone or no longer in git; put it back, then try again.")
        return cls(repository, name)

    @property
    def ref(self) -> str:
        return f"refs/heads/{self.name}"

    def exists(self) -> bool:
        return bool(self.repository.commit_at(self.ref))

    def tip(self) -> str:
        if not (commit := self.repository.commit_at(self.ref)):
            raise WrongState(f"The branch {self.name} is gone or renamed; it is needed under that name.")
        return commit

    def move(self, *, old: str, new: str, reason: str) -> None:
        """It fails unless the branch is at `old`, or for an empty `old` is not there."""
        self.repository.git("update-ref", "--create-reflog", "-m", reason, self.ref, new, old)

    def tip_before(self, reason: str) -> str:
        """Where it was before its last moves, if those were made for this reason. Otherwise it is empty."""
        log = self.repository.git("log", "--no-show-signature", "-g", "-20", "--format=%gs", self.ref, "--")
        moves = len(list(takewhile(lambda row: row.startswith(reason), line(log).split("\n"))))
        return self.repository.commit_at(f"{self.ref}@{{{moves}}}") if moves else ""

    def checked_out_in(self) -> Repository | None:
        """The work tree that has it, seen from the same subfolder. It refuses while git is busy with the branch."""
        for top in self._work_trees():
            if not (work_tree := Repository.at(top)):
                continue
            has_it = work_tree.current_branch() == self.name
            if (unfinished := work_tree.in_the_middle_of()) and (has_it or self._will_return_to(work_tree)):
                raise Busy(
                    f"git is in the middle of {unfinished} on {self.name}; finish or abort that, then try again."
                )
            if has_it:
                folder = top / self.repository.below
                return Repository(folder, top, work_tree.git_folder, work_tree.own_git_folder)
        return None

    def is_not_alone_with(self, commit: str) -> bool:
        """Whether a tag or another branch, here or on a remote, leads to that commit."""
        holders = self.repository.git("for-each-ref", "--format=%(refname)", f"--contains={commit}")
        return os.fsdecode(holders).split() != [self.ref]

    def may_have_been_shared(self, commit: str) -> bool:
        """It also may if a push could have left no ref to tell of it."""
        repository = self.repository
        fetched = {(one.name, one.value.removeprefix("+")) for one in repository.settings}
        # A setting may give an address in place of a remote's name.
        targets = {*self.remotes(), *self._push_targets()} - {"."}
        are_all_tracked = all(
            (f"remote.{one}.fetch", f"refs/heads/*:refs/remotes/{one}/*") in fetched for one in targets
        )
        return self.is_not_alone_with(commit) or not are_all_tracked

    def remotes(self) -> list[str]:
        """The one that git would push it to comes first."""
        names = line(self.repository.git("remote")).splitlines()
        preferred = [name for name in (*self._push_targets(), "origin") if name in names]
        return list(dict.fromkeys([*preferred, *names]))

    def fetched_tip(self) -> str:
        """That of a remote's branch of the same name. It is empty if no fetch has brought one."""
        tips = (self.repository.commit_at(f"refs/remotes/{remote}/{self.name}") for remote in self.remotes())
        return next(filter(None, tips), "")

    def _push_targets(self) -> list[str]:
        settings = (f"branch.{self.name}.pushremote", "remote.pushdefault", f"branch.{self.name}.remote")
        return list(filter(None, map(self.repository.setting, settings)))

    def _work_trees(self) -> list[Path]:
        rows = split(self.repository.git("worktree", "list", "--porcelain", "-z"))
        listed = [Path(row.removeprefix("worktree ")) for row in rows if row.startswith("worktree ")]
        # For a submodule, git lists its git folder in place of its work tree.
        return list(dict.fromkeys([self.repository.top, *listed]))

    def _will_return_to(self, work_tree: Repository) -> bool:
        """A rebase or a bisection leaves the branch for a while."""
        notes = ("rebase-merge/head-name", "rebase-apply/head-name", "BISECT_START")
        files = [work_tree.own_git_folder / name for name in notes]
        return any(line(file.read_bytes()) in (self.ref, self.name) for file in files if file.is_file())


def usual_base(repository: Repository) -> str:
    """The branch that the remote calls its main one, or else one with the usual name."""
    named = line(repository.git("symbolic-ref", "-q", "refs/remotes/origin/HEAD", accepted=(0, 1)))
    names = filter(None, (named.removeprefix("refs/remotes/origin/"), "main", "master", "trunk"))
    return next((name for name in names if Branch(repository, name).exists()), repository.current_branch())


def is_branch_name(name: str) -> bool:
    # git would read the first as an option, and the others as something else than a branch.
    if name.startswith(("-", "refs/")) or name in (NO_BRANCH, "@"):
        return False
    checked = git("check-ref-format", "--normalize", f"refs/heads/{name}", cwd=Path("/"), accepted=(0, 1))
    return line(checked) == f"refs/heads/{name}"


def follow_in_index(work_tree: Repository, *, old: str, new: str) -> None:
    """Its branch has moved under it. What else is staged stays, and it fails if that is in the way."""
    git("read-tree", "-i", "-m", "--no-recurse-submodules", old, new, cwd=work_tree.top)
