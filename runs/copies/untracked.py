"""Which files changed during a run that has no snapshots. It writes nothing in the folder, nor in its repository."""

import asyncio
import json
import os
import shutil
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from django.conf import settings

from core.files import write_private
from core.git import GitFailed
from core.processes.child import ChildFailed, run
from core.redaction import hide_our_tokens, show_controls
from runs.limits import RUN_LIMITS
from runs.repositories.repository import Repository

GIT_SECONDS = 120
MOST_LISTED = 50_000
TOO_MANY = f"The working folder holds over {MOST_LISTED:,} files and is not in git, so changes were not tracked."
_KINDS = {"A": "added", "D": "deleted"}


class _Untracked(Exception):
    pass


class ChangeTracker:
    """Compares the working folder with how it was when the run began."""

    def __init__(self, workspace: Path, *, kept_in: Path) -> None:
        self._workspace = workspace
        self._folder = kept_in
        self._baseline = self._folder / "baseline.json"
        self._ours = settings.STATE_DIR.resolve()

    async def begin(self) -> None:
        if await asyncio.to_thread(self._baseline.exists):
            return
        await self.forget()
        await asyncio.to_thread(self._folder.mkdir, parents=True)
        try:
            baseline = await self._git_baseline()
        except (_Untracked, ChildFailed, GitFailed):
            baseline = {"listing": await asyncio.to_thread(self._listing)}
        await asyncio.to_thread(lambda: write_private(self._baseline, json.dumps(baseline).encode()))

    async def changes(self) -> tuple[list[tuple[str, str]], str, str]:
        """Each path with the kind of its change, the diff, and a note about what is not shown."""
        try:
            baseline = await asyncio.to_thread(lambda: json.loads(self._baseline.read_bytes()))
            files, diff = await self._by_git(**baseline) if "tree" in baseline else await self._by_listing(**baseline)
            nested = await self._nested_repositories(baseline["top"]) if "tree" in baseline else []
        except (_Untracked, ChildFailed, OSError, ValueError) as cause:
            note = str(cause) if isinstance(cause, _Untracked) else "The changes could not be read."
            return [], "", note
        note = f"The diff is cut at {RUN_LIMITS.diff:,} characters." if len(diff) > RUN_LIMITS.diff else ""
        if nested:
            note += f" Nested repositories were not compared: {show_controls(', '.join(nested[:20]))}."
        return sorted(files), hide_our_tokens(show_controls(diff[: RUN_LIMITS.diff])), note.strip()

    async def forget(self) -> None:
        await asyncio.to_thread(shutil.rmtree, self._folder, ignore_errors=True)

    async def _git_baseline(self) -> dict[str, Any]:
        if not (theirs := await asyncio.to_thread(Repository.of, self._workspace)):
            raise _Untracked
        top = str(theirs.top)
        # We use a repository of our own, because the config of theirs could name programs for git to run.
        hashes = f"--object-format={await asyncio.to_thread(theirs.object_format)}"
        await self._git("init", "--quiet", "--bare", "--template=", hashes, str(self._folder / "git"))
        await asyncio.to_thread(self._borrow_from, theirs)
        # Starting from their last commit makes a file that they track count, even if it is also ignored.
        if head := await asyncio.to_thread(theirs.head):
            await self._git("read-tree", head, top=top)
        return {"top": top, "tree": await self._tree(top)}

    def _borrow_from(self, theirs: Repository) -> None:
        """Read their objects in place of copying them, and ignore the files that they ignore."""
        (self._folder / "git/objects/info/alternates").write_bytes(bytes(theirs.git_folder / "objects"))
        (self._folder / "git/info").mkdir()
        with suppress(OSError):
            shutil.copy(theirs.git_folder / "info/exclude", self._folder / "git/info")

    async def _tree(self, top: str) -> str:
        not_ours = [f":(exclude,literal){self._ours}"] if self._workspace in self._ours.parents else []
        await self._git("add", "--all", "--ignore-errors", ".", *not_ours, top=top, accepted=(0, 1))
        return (await self._git("write-tree", top=top)).strip()

    async def _by_git(self, top: str, tree: str) -> tuple[list[tuple[str, str]], str]:
        compare = ("diff-tree", "-r", "--relative", tree, await self._tree(top))
        names = self._folder / "names"
        patch = self._folder / "patch"
        await self._git(*compare, "--name-status", "-z", f"--output={names}", top=top)
        await self._git(*compare, "--patch", f"--output={patch}", top=top)
        return await asyncio.to_thread(self._read_comparison, names, patch)

    def _read_comparison(self, names: Path, patch: Path) -> tuple[list[tuple[str, str]], str]:
        words = names.read_text(errors="replace").split("\0")[:-1]
        files = [(path, _KINDS.get(kind, "changed")) for kind, path in zip(words[::2], words[1::2], strict=True)]
        with patch.open(errors="replace") as file:
            return files, file.read(RUN_LIMITS.diff + 1)

    async def _nested_repositories(self, top: str) -> list[str]:
        # git cannot add a nested repository that has no commit, so whatever is still untracked is one of those.
        untracked = await self._git("ls-files", "--others", "--exclude-standard", top=top)
        entries = (await self._git("ls-files", "--stage", top=top)).splitlines()
        return untracked.splitlines() + [entry.partition("\t")[2] for entry in entries if entry.startswith("160000 ")]

    async def _git(self, *arguments: str, top: str = "", accepted: tuple[int, ...] = (0,)) -> str:
        ours = [f"--git-dir={self._folder / 'git'}", f"--work-tree={top}"] if top else []
        argv = ["git", "-c", "core.quotepath=off", "-c", "core.fsmonitor=false", *ours, *arguments]
        if (ended := await run(argv, seconds=GIT_SECONDS, cwd=self._workspace, keep=2**24)).exit_code not in accepted:
            raise _Untracked("git could not compare the working folder with how it was.")
        return ended.stdout

    async def _by_listing(self, listing: dict[str, str] | None) -> tuple[list[tuple[str, str]], str]:
        if listing is None or (now := await asyncio.to_thread(self._listing)) is None:
            raise _Untracked(TOO_MANY)
        differing = (path for path in listing.keys() | now.keys() if listing.get(path) != now.get(path))
        return [(path, _kind_of_change(path, before=listing, now=now)) for path in differing], ""

    def _listing(self) -> dict[str, str] | None:
        theirs = (found for found in os.walk(self._workspace) if not Path(found[0]).is_relative_to(self._ours))
        paths = (Path(folder, name) for folder, _, names in theirs for name in names)
        listing = {}
        for path in islice(paths, MOST_LISTED + 1):
            with suppress(OSError):
                status = path.lstat()
                listing[str(path.relative_to(self._workspace))] = f"{status.st_size} {status.st_mtime_ns}"
        return listing if len(listing) <= MOST_LISTED else None


def _kind_of_change(path: str, *, before: dict[str, str], now: dict[str, str]) -> str:
    if path not in before:
        return "added"
    return "changed" if path in now else "deleted"
