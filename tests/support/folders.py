"""The operator's folders, for tests of what runs do to them."""

import os
import subprocess

GIT_NAME = {f"GIT_{role}_{key}": "t@example.test" for role in ("AUTHOR", "COMMITTER") for key in ("NAME", "EMAIL")}
TEN_LINES = "".join(f"line {number}\n" for number in range(1, 11))


def shell(command, folder):
    env = {"PATH": "/usr/bin:/bin", "HOME": str(folder), **GIT_NAME}
    return subprocess.run(command, shell=True, cwd=folder, env=env, check=True, capture_output=True, text=True).stdout


def commit_all(folder):
    shell("git init -q; git config user.name t; git config user.email t@example.test", folder)
    shell("git add -A; git commit -qm first --allow-empty", folder)


def contents(folder, *, with_git=True):
    """Everything in it: a file as its bytes and permissions, a link as where it leads, and a folder as `None`."""
    found = {}
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if with_git or name != ".git"]
        for path in (folder / parent / name for name in (*folders, *files)):
            name = str(path.relative_to(folder))
            if path.is_symlink():
                found[name] = str(path.readlink())
            else:
                found[name] = None if path.is_dir() else (path.read_bytes(), path.stat().st_mode & 0o777)
    return found


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())
