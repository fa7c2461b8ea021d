"""Our own work tree of the operator's repository, in which a branch is read and committed to.

It is linked as `git worktree` would link it, so that the operator's filters, identity, hooks and signing all apply.
But it is not on git's list of work trees, so the operator stays free to check the same branch out. All that it holds
can be made again. Its methods block, but for `commit`.
"""

import hashlib
import os
import shutil
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from core.errors import WrongState
from core.git import GitFailed, git, ignored_among, joined, line, split
from runs.repositories.as_operator import git_as_operator
from runs.repositories.branch import Branch
from runs.repositories.repository import Repository, submodules_in

# Our folder inside the repository's git folder.
OURS = "mission-control"
SUBMODULE_MODE = "160000"
# A partial clone fetches files as they are checked out.
_MAY_FETCH = {"GIT_ALLOW_PROTOCOL": "file:git:http:https:ssh", "GIT_TERMINAL_PROMPT": "0"}


@dataclass(frozen=True)
class Checkout:
    original: Repository
    top: Path

    @property
    def folder(self) -> Path:
        """What stands for the operator's folder."""
        return self.top / self.original.below

    @property
    def git_folder(self) -> Path:
        return self.original.git_folder / OURS / hashlib.sha256(bytes(self.top)).hexdigest()[:16]

    def move_to(self, commit: str) -> None:
        """Afterwards it holds that commit's files, those of its submodules too, and nothing else."""
        self._link(commit)
        self._git("read-tree", "-u", "--reset", "--no-recurse-submodules", commit, cwd=self.top)
        self._git("clean", "--quiet", "-ffdx", cwd=self.top)
        if os.path.realpath(self.folder) != str(self.folder):
            raise WrongState(
                f"On this branch, {self.original.below} is a link and not a folder; choose another branch."
            )
        self.folder.mkdir(parents=True, exist_ok=True)
        for name, path in submodules_in(self.top).items():
            self._fill_submodule(name, path, commit)

    def stage(self, paths: Sequence[str]) -> set[str]:
        """The paths are from `folder`. It gives those that git ignores, and leaves them out."""
        ignored = ignored_among(paths, partial(self._git, "check-ignore"))
        wanted = [path for path in paths if path not in ignored]
        # git would take a file that lies outside a sparse checkout for deleted.
        hidden = {row[2:] for row in split(self._git("ls-files", "-t", "-z", ":/")) if row.startswith("S ")}
        self._git("update-index", "--no-skip-worktree", "-z", "--stdin", given=joined(hidden.intersection(wanted)))
        self._git("update-index", "--add", "--remove", "--replace", "-z", "--stdin", given=joined(wanted))
        return ignored

    def differs_from(self, commit: str) -> bool:
        return bool(self._git("diff-index", "--cached", "--name-only", "--ignore-submodules=none", commit, "--", ":/"))

    def stage_edits_of_hooks(self) -> bool:
        """Says whether there were any."""
        before = self._git("write-tree")
        self._git("add", "--update", ":/")
        return self._git("write-tree") != before

    def get_ready_to_commit(self, branch: Branch, *, message: str, merging: str, tools: Iterable[Path]) -> None:
        """`tools` are the operator's installed packages, which their hooks may call."""
        rules = [self.original.ignore_rules()]
        for tool in tools:
            link = self.top / tool.relative_to(self.original.top)
            if link.parent.is_dir() and not os.path.lexists(link):
                link.symlink_to(tool)
                # The usual rule for it, such as `node_modules/`, matches only a folder.
                rules.append(os.fsencode(tool.name))
        (self.git_folder / "ignore").write_bytes(b"\n".join(rules))
        (self.git_folder / "message").write_text(message, encoding="utf-8")
        if merging:
            (self.git_folder / "MERGE_HEAD").write_text(f"{merging}\n")
        (self.git_folder / "HEAD").write_bytes(os.fsencode(f"ref: {branch.ref}\n"))

    async def commit(self, *, reason: str) -> None:
        """`reason` goes into the branch's reflog."""
        settings = {"core.excludesFile": self.git_folder / "ignore", "core.logAllRefUpdates": "true"}
        # Hooks are often generated into an ignored folder, which only the operator's own work tree has.
        if hooks := self.original.path_setting("core.hookspath"):
            settings["core.hooksPath"] = hooks
        options = [word for name, value in settings.items() for word in ("-c", f"{name}={value}")]
        commit = ("commit", "--quiet", f"--file={self.git_folder / 'message'}")
        await git_as_operator(*options, *commit, cwd=self.top, env={"GIT_REFLOG_ACTION": reason})

    def _git(self, *arguments: str, cwd: Path | None = None, **options: Any) -> bytes:
        # Named outright, so that no setting can have these commands act on the operator's own files.
        places = {"GIT_DIR": str(self.git_folder), "GIT_WORK_TREE": str(self.top)}
        return git(*arguments, cwd=cwd or self.folder, env=places | _MAY_FETCH, **options)

    def _link(self, commit: str) -> None:
        """All but the index is written afresh, since a crash or a hook may have left anything."""
        ours = self.git_folder
        ours.mkdir(parents=True, exist_ok=True)
        if (ours / "info/sparse-checkout").exists():
            # It says which files to leave out, and the operator may have chosen others since.
            (ours / "index").unlink(missing_ok=True)
        for entry in ours.iterdir():
            if entry.is_dir() and not entry.is_symlink():
                shutil.rmtree(entry)
            elif not entry.name.startswith(("index", "sharedindex.")) or entry.suffix == ".lock":
                entry.unlink()
        (ours / "commondir").write_text("../..\n")
        (ours / "HEAD").write_text(f"{commit}\n")
        theirs = self.original.own_git_folder
        if (theirs / "git-crypt").is_dir():
            (ours / "git-crypt").symlink_to(theirs / "git-crypt")
        if (theirs / "info/sparse-checkout").is_file():
            (ours / "info").mkdir()
            shutil.copyfile(theirs / "info/sparse-checkout", ours / "info/sparse-checkout")
        if (theirs / "config.worktree").is_file():
            settings = {"include.path": theirs / "config.worktree", "core.bare": "false", "core.worktree": self.top}
            for name, value in settings.items():
                git("config", "--file", ours / "config.worktree", name, str(value), cwd=ours)
        self.top.mkdir(parents=True, exist_ok=True)
        (self.top / ".git").write_bytes(b"gitdir: %b\n" % bytes(ours))

    def _fill_submodule(self, name: str, path: str, commit: str) -> None:
        """It stays empty unless the operator has its commit."""
        rows = split(self._git("--literal-pathspecs", "ls-tree", "-z", "--full-tree", commit, "--", path))
        top = self.top / path
        if not (rows and rows[0].startswith(SUBMODULE_MODE) and top.is_dir() and top.resolve() == top):
            return
        wanted = rows[0].split()[2]
        original = self._submodule_of_the_operator(name, path)
        if original and _holds(original, wanted):
            Checkout(original, top).move_to(wanted)
        else:
            shutil.rmtree(top)
            top.mkdir()

    def _submodule_of_the_operator(self, name: str, path: str) -> Repository | None:
        """They may be on a branch that lacks it. git still keeps its history then."""
        top = self.original.top / path
        kept = self.original.own_git_folder / "modules" / name
        is_kept = ".." not in Path(name).parts and (kept / "HEAD").is_file()
        return Repository.at(top) or (Repository(kept, kept, kept, kept) if is_kept else None)


def _holds(repository: Repository, commit: str) -> bool:
    with suppress(GitFailed):
        return bool(repository.commit_at(commit))
    return False


def links_of(top: Path) -> list[Path]:
    """The folders that this checkout and its submodules have inside the operator's git folder."""
    named = (line(file.read_bytes()) for file in top.rglob(".git") if file.is_file())
    folders = (Path(text.removeprefix("gitdir: ")) for text in named)
    return [folder for folder in folders if folder.parent.name == OURS]
