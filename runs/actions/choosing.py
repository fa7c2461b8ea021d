"""What the operator chooses with a run or with autopilot, and what holds beyond it. These functions block."""

from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from core.errors import InvalidPayload
from core.git import GitFailed, line
from runs.models import Brought, MissionBranch
from runs.repositories.branch import Branch, is_branch_name
from runs.repositories.repository import NO_BRANCH, Repository

_USUAL_BASES = ("main", "master", "trunk")


def groups_choose(*, folder: Path, groups: Sequence[str] | None) -> None:
    """`None` leaves the folder's choice of ignored files as it is."""
    if groups is not None:
        Brought.objects.update_or_create(workspace=str(folder), defaults={"groups": list(groups)})


def branch_choose(*, mission_id: str, folder: Path, name: str) -> None:
    """It is made from the current commit if it does not exist. No file changes, and nothing is checked out."""
    if not (repository := Repository.of(folder)):
        _refuse("This folder is not in git, so it can have no branch. Have the work go into the folder.")
    if not is_branch_name(name):
        _refuse("git does not take that as a name. Use letters, digits, - and /, with no spaces.")
    branch = Branch(repository, name)
    chosen = {"mission_id": mission_id, "workspace": str(folder), "name": name}
    if not branch.exists():
        base = repository.current_branch()
        _create(branch)
    elif MissionBranch.objects.filter(**chosen).exists():
        return
    else:
        base = _usual_base(repository)
    base = "" if base in (name, NO_BRANCH) else base
    start = (base and repository.common_ancestor(f"refs/heads/{base}", branch.ref)) or branch.tip()
    afresh = {"base": base, "start": start, "pushed": "", "link": "", "refusal": ""}
    MissionBranch.objects.update_or_create(mission_id=mission_id, defaults=chosen | afresh)


def _create(branch: Branch) -> None:
    if not (head := branch.repository.head()):
        _refuse("This repository has no commit yet for a branch to start from. Make one first.")
    try:
        branch.move(old="", new=head, reason="Mission Control made this branch")
    except GitFailed as failure:
        _refuse(f"The branch could not be made: {failure.message}")


def _usual_base(repository: Repository) -> str:
    """The branch that the remote calls its main one, or else one with the usual name."""
    named = line(repository.git("symbolic-ref", "-q", "refs/remotes/origin/HEAD", accepted=(0, 1)))
    names = filter(None, (named.removeprefix("refs/remotes/origin/"), *_USUAL_BASES))
    return next((name for name in names if Branch(repository, name).exists()), repository.current_branch())


def _refuse(problem: str) -> NoReturn:
    raise InvalidPayload.for_fields({"branch": problem})
