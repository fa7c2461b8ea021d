"""The operator's repositories, made with real git."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

from tests.support.documents import fill

SETTINGS = """
[user]
    name = The Operator
    email = operator@example.test
[init]
    defaultBranch = main
[protocol "file"]
    allow = always
"""


@dataclass(frozen=True)
class Repo:
    """Call it with a shell command. `home` holds the operator's git settings."""

    path: Path
    home: Path

    @classmethod
    def made(cls, path, home, files, *, init="", before_commit="true"):
        if not (home / ".gitconfig").exists():
            (home / ".gitconfig").write_text(SETTINGS)
        fill(path, files)
        repo = cls(path, home)
        repo(f"git init -q {init}; {before_commit}; git add -A; git commit -qm first")
        return repo

    def __call__(self, command):
        env = {"PATH": "/usr/bin:/bin", "HOME": str(self.home), "GIT_EDITOR": "true"}
        ended = subprocess.run(["bash", "-ec", command], cwd=self.path, env=env, capture_output=True, text=True)
        assert ended.returncode == 0, ended.stdout + ended.stderr
        return ended.stdout.rstrip()

    def beside(self, name):
        return Repo(self.path.parent / name, self.home)

    def commit(self, files, message="theirs"):
        fill(self.path, files)
        self(f"git add -- {' '.join(files)}; git commit -qm '{message}'")

    def commit_on(self, branch, files, message="theirs"):
        self(f"git switch -q {branch}")
        self.commit(files, message)
        self("git switch -q -")

    def hook(self, name, script, folder=".git/hooks"):
        fill(self.path, {f"{folder}/{name}": f"#!/bin/sh\n{script}\n"})
        (self.path / folder / name).chmod(0o755)

    def with_remote(self):
        """Gives the bare repository that is its `origin`."""
        self("git init -q --bare ../remote.git; git remote add origin ../remote.git; git push -qu origin HEAD")
        return self.beside("remote.git")

    def with_submodule(self, path="vendor/lib"):
        library = Repo.made(self.path.parent / "library", self.home, {"lib.txt": "library\n"})
        self(f"git submodule -q add {library.path} {path}; git commit -qm submodule")
        return library

    def subjects(self, branch="HEAD"):
        return self(f"git log --first-parent --format=%s {branch} --").splitlines()

    def text(self, path):
        return (self.path / path).read_text()

    @property
    def status(self):
        return self("git --no-optional-locks status --porcelain")
