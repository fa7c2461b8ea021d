"""Has git merge two commits, without touching a file or a ref. It blocks."""

import os

from core.git import git, line, split
from runs.repositories.repository import Repository

_NOBODY = {f"GIT_{role}_{what}": "nobody" for role in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")}


def trial_merge(repository: Repository, ours: str, theirs: str) -> tuple[str, list[str]]:
    """A commit that nothing leads to, which git will drop in time, and the paths in it that have both sides."""
    options = ("--write-tree", "-z", "--name-only", "--no-messages")
    tree, *clashes = split(git("merge-tree", *options, ours, theirs, cwd=repository.top, accepted=(0, 1)))
    commit = line(repository.git("commit-tree", "--no-gpg-sign", "-m", "A trial merge", tree, env=_NOBODY))
    return commit, [os.path.relpath(repository.top / path, repository.folder) for path in clashes]
