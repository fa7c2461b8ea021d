"""What the operator chooses with a run or with autopilot, and what holds beyond it. These functions block."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

from core.caller import Caller
from core.errors import InvalidPayload, Refusal
from core.git import GitFailed
from missions.services.edits import mission_change
from missions.store import file_repository
from runs.models import Brought, MissionBranch
from runs.repositories.branch import Branch, is_branch_name, usual_base
from runs.repositories.repository import NO_BRANCH, Repository


def groups_choose(*, folder: Path, groups: Sequence[str] | None) -> None:
    """`None` leaves the folder's choice of ignored files as it is."""
    if groups is not None:
        Brought.objects.update_or_create(workspace=str(folder), defaults={"groups": list(groups)})


def app_command_remember(*, mission_id: str, command: str, caller: Caller) -> None:
    """The app is running whether or not the mission is still there to be told."""
    with suppress(Refusal):
        if command not in ("", file_repository().read().mission(mission_id).app):
            mission_change(
                mission_id=mission_id,
                change=lambda mission: replace(mission, app=command),
                summary_prefix="Stored the app's command in",
                caller=caller,
            )


def branch_choose(*, mission_id: str, folder: Path, name: str) -> None:
    """One that is neither here nor fetched is made from the current commit. Nothing is checked out."""
    if not (repository := Repository.of(folder)):
        _refuse("This folder is not in git, so it can have no branch. Have the work go into the folder.")
    if not is_branch_name(name):
        _refuse("git does not take that as a name. Use letters, digits, - and /, with no spaces.")
    branch = Branch(repository, name)
    base = usual_base(repository)
    if branch.exists():
        if _stays_chosen(mission_id, branch):
            return
    elif fetched := branch.fetched_tip():
        _create(branch, at=fetched)
    else:
        base = repository.current_branch()
        _create(branch, at=repository.head())
    if not mission_id:
        return
    base = "" if base in (name, NO_BRANCH) else base
    start = (base and repository.common_ancestor(f"refs/heads/{base}", branch.ref)) or branch.tip()
    chosen = {"workspace": str(folder), "name": name, "base": base, "start": start}
    unpushed = {"pushed": "", "link": "", "refusal": ""}
    MissionBranch.objects.update_or_create(mission_id=mission_id, defaults=chosen | unpushed)


def _stays_chosen(mission_id: str, branch: Branch) -> bool:
    """It does for a run in another folder of the same repository too."""
    earlier = MissionBranch.objects.filter(mission_id=mission_id, name=branch.name).first()
    repository = earlier and Repository.of(Path(earlier.workspace))
    return bool(repository and repository.top == branch.repository.top)


def _create(branch: Branch, *, at: str) -> None:
    if not at:
        _refuse("This repository has no commit yet for a branch to start from. Make one first.")
    try:
        branch.move(old="", new=at, reason="Mission Control made this branch")
    except GitFailed as failure:
        _refuse(f"The branch could not be made: {failure.message}")


def _refuse(problem: str) -> NoReturn:
    raise InvalidPayload.for_fields({"branch": problem})
