"""Gives a copy a repository in which git behaves as it does in the operator's, except that it cannot push.

The twin has the same refs, index and settings, and reads the history from the original's own files. It has none of its
hooks, which may publish or deploy, and none of its remotes or logins. These functions block.
"""

import os
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from core.git import NO_OPERATOR_SETTINGS, git
from runs.repositories.repository import NO_BRANCH, Repository

# git's error for a push names this, which is the one way to tell an agent why.
NOWHERE = "a-copy-cannot-push"
# A partial clone fetches the files that it lacks when they are needed, so its twin must be able to as well.
SOURCE_OF_MISSING_FILES = "missing-objects"

_NAMELESS = {"user.name": "Mission Control", "user.email": "mission-control@localhost"}
_OVERRIDES = {
    # The keys are out of reach.
    "commit.gpgsign": "false",
    "tag.gpgsign": "false",
    "remote.pushdefault": NOWHERE,
    # Every address starts with the empty text.
    f"url.{NOWHERE}:.pushinsteadof": "",
}
_NOT_FOR_A_TWIN = re.compile(
    # These lead to other repositories, or hold the logins for them.
    r"(?:remote|branch|url|credential|http|sendemail|github)\.|lfs\.(?:.*url|.*access|storage)$"
    r"|.*\.[\w-]*(?:token|pass|password|secret|key|auth)$"
    # These are about where the original lies.
    r"|(?:include|includeif|extensions|maintenance)\."
    r"|core\.(?:repositoryformatversion|bare|worktree|hookspath|fsmonitor|sshcommand|symlinks|ignorecase)$"
)
# A setting for all repositories may hold only for those in some folder, as a second identity does.
_ALSO_IF_NOT_LOCAL = ("user.", "core.")
_LOGIN_IN_ADDRESS = re.compile(r"(?<=://)[^/@\s]+@")
_OWN_REFS = ("refs/stash", "refs/bisect/", "refs/rewritten/", "refs/worktree/")


@dataclass(frozen=True)
class Twin:
    # The original's folders that it reads from.
    borrowed: list[Path]
    # What its refs pointed at when it was made.
    commits: list[str]


def make_twin(original: Repository, *, top: Path, git_folder: Path, head: str, branch: str) -> Twin:
    """It writes no file of the work tree. `head` is empty for a repository without a commit."""
    options = ("--quiet", "--template=", f"--object-format={original.object_format()}")
    git("init", *options, top, cwd=top.parent, env=NO_OPERATOR_SETTINGS | {"GIT_DEFAULT_REF_FORMAT": "files"})
    if git_folder != top / ".git":
        git_folder.parent.mkdir(parents=True, exist_ok=True)
        (top / ".git").rename(git_folder)
        (top / ".git").write_bytes(b"gitdir: %b\n" % os.fsencode(os.path.relpath(git_folder, top)))
    (git_folder / "objects/info/alternates").write_bytes(bytes(original.git_folder / "objects"))
    refs = _copy_refs(original, git_folder, head=head, branch=branch)
    _copy_files(original, git_folder)
    with (git_folder / "config").open("ab") as config:
        config.write(b"".join(_as_config(name, value) for name, value in _settings_for(original, refs)))
    # git-lfs finds the original's files by the same link as git does.
    borrowed = [name for name in ("objects", "lfs/objects") if (original.git_folder / name).is_dir()]
    for name in borrowed:
        (git_folder / name).mkdir(parents=True, exist_ok=True)
    return Twin([original.git_folder / name for name in borrowed], [*filter(None, {*refs.values(), head})])


def _copy_refs(original: Repository, git_folder: Path, *, head: str, branch: str) -> dict[str, str]:
    refs = {}
    for row in os.fsdecode(original.git("for-each-ref", "--format=%(refname) %(objectname) %(symref)")).split("\n"):
        if not row or row.startswith(_OWN_REFS):
            continue
        name, target, other_ref = row.split(" ")
        if other_ref:
            _write(git_folder / name, f"ref: {other_ref}\n")
        else:
            refs[name] = target
    if head and branch != NO_BRANCH:
        refs[f"refs/heads/{branch}"] = head
    _write(git_folder / "HEAD", f"{head}\n" if branch == NO_BRANCH else f"ref: refs/heads/{branch}\n")
    _write(git_folder / "packed-refs", "".join(f"{target} {name}\n" for name, target in refs.items()))
    return refs


def _copy_files(original: Repository, git_folder: Path) -> None:
    own = original.own_git_folder
    (git_folder / "info").mkdir(exist_ok=True)
    (git_folder / "info/exclude").write_bytes(original.ignore_rules() + b"\n")
    sources = {name: original.git_folder / name for name in ("shallow", "info/attributes")}
    sources |= {name: own / name for name in ("index", "info/sparse-checkout")}
    sources |= {file.name: file for file in own.glob("sharedindex.*")}
    for name, source in sources.items():
        if source.is_file():
            shutil.copyfile(source, git_folder / name)
    # Without its keys, a checkout would put ciphertext over the files.
    if (own / "git-crypt").is_dir():
        shutil.copytree(own / "git-crypt", git_folder / "git-crypt")


def _settings_for(original: Repository, refs: dict[str, str]) -> list[tuple[str, str]]:
    kept = [
        (one.name, _LOGIN_IN_ADDRESS.sub("", one.value))
        for one in original.settings
        if (one.is_local or one.name.startswith(_ALSO_IF_NOT_LOCAL)) and not _NOT_FOR_A_TWIN.match(one.name)
    ]
    added = _upstreams(original, refs) | _source_of_missing_files(original) | _OVERRIDES
    return [*_NAMELESS.items(), *kept, *added.items()]


def _upstreams(original: Repository, refs: dict[str, str]) -> dict[str, str]:
    """So that `@{upstream}` means the same commit, though there is no remote."""
    settings: dict[str, str] = {}
    for one in original.settings:
        if one.name.startswith("branch.") and one.name.endswith(".merge"):
            section = one.name.removesuffix(".merge")
            remote = original.setting(f"{section}.remote")
            upstream = one.value if remote == "." else one.value.replace("heads/", f"remotes/{remote}/", 1)
            if upstream in refs:
                settings |= {f"{section}.remote": ".", f"{section}.merge": upstream}
    return settings


def _source_of_missing_files(original: Repository) -> dict[str, str]:
    promisors = [one.name for one in original.settings if one.name.endswith(".promisor") and one.value == "true"]
    if not promisors:
        return {}
    address = original.setting(promisors[0].removesuffix("promisor") + "url")
    section = f"remote.{SOURCE_OF_MISSING_FILES}"
    return {f"{section}.url": _LOGIN_IN_ADDRESS.sub("", address), f"{section}.promisor": "true"}


def _as_config(name: str, value: str) -> bytes:
    """One `git config` for each setting would take longer than all the rest."""
    section, _, rest = name.partition(".")
    middle, has_middle, key = rest.rpartition(".")
    header = f"{section} {_quoted(middle)}" if has_middle else section
    return os.fsencode(f"[{header}]\n\t{key} = {_quoted(value)}\n")


def _quoted(text: str) -> str:
    escaped = text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    return f'"{escaped}"'


def _write(file: Path, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(os.fsencode(text))
