"""A mission's branch as git has it now. These functions block."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from django.db.models import QuerySet

from core.caller import Caller
from core.errors import Refusal, WrongState
from core.git import git, line
from core.redaction import hide_our_tokens, strip_controls
from runs.machine import State
from runs.models import MissionBranch, Run
from runs.models.parts import Commit
from runs.repositories.branch import Branch
from runs.review.comparison import DIFF_SETTINGS, FileChange, changes_between

MOST_COMMITS = 200


@dataclass(frozen=True)
class BranchCommit:
    id: str
    message: str
    # The run whose Accept made it.
    run: Run | None

    @property
    def subject(self) -> str:
        return self.message.partition("\n")[0]

    @property
    def goal_id(self) -> str | None:
        return (self.run and self.run.goal_id) or None


class BranchState:
    def __init__(self, chosen: MissionBranch) -> None:
        """It refuses if the folder or the branch is gone."""
        self.chosen = chosen
        self.branch = Branch.of(Path(chosen.workspace), chosen.name)
        self._repository = self.branch.repository
        self.tip = self.branch.tip()

    @cached_property
    def base(self) -> Commit | None:
        """The base branch, or its upstream if a fetch has brought that further."""
        ref = f"refs/heads/{self.chosen.base}"
        if not (self.chosen.base and (local := self._repository.commit_at(ref))):
            return None
        found = line(self._repository.git("for-each-ref", "--format=%(upstream) %(upstream:short)", ref))
        upstream, _, name = found.partition("\n")[0].partition(" ")
        fetched = upstream and self._repository.commit_at(upstream)
        if fetched and fetched != local and self._repository.leads_to(local, start=fetched):
            return Commit(fetched, name)
        return Commit(local, self.chosen.base)

    @cached_property
    def commits(self) -> list[BranchCommit]:
        """Its own, the oldest first."""
        listing = ("rev-list", "--first-parent", "--reverse", "--no-commit-header", f"--max-count={MOST_COMMITS}")
        output = self._repository.git(*listing, "--format=%H %B%x00", self.tip, f"^{self._fork}", "--")
        runs = Run.objects.filter(mission_id=self.chosen.mission_id, branch=self.chosen.name).only(
            "in_git", "goal_id", "agent"
        )
        made_by = {run.in_git.commit.id: run for run in runs if run.in_git.commit}
        rows = (row.strip().partition(" ") for row in output.decode(errors="replace").split("\0")[:-1])
        return [BranchCommit(id_, hide_our_tokens(strip_controls(text)), made_by.get(id_)) for id_, _, text in rows]

    @cached_property
    def is_merged(self) -> bool:
        return bool(self.commits) and self._shared_with_base == self.tip

    @cached_property
    def behind(self) -> int:
        """How many commits of its base it lacks."""
        if not (self.base and self._shared_with_base) or self.is_merged:
            return 0
        return int(self._repository.git("rev-list", "--count", self.base.id, f"^{self.tip}", "--"))

    @cached_property
    def remotes(self) -> list[str]:
        return self.branch.remotes()

    @cached_property
    def is_pushed(self) -> bool:
        """As far as this repository knows. No remote is asked."""
        tracking = [f"refs/remotes/{remote}/{self.chosen.name}" for remote in self.remotes]
        return self.tip == self.chosen.pushed or any(
            self._repository.leads_to(self.tip, start=ref) for ref in tracking
        )

    @cached_property
    def unpushed_before_it(self) -> int:
        """How many commits from before the branch a push would publish too."""
        return int(self._repository.git("rev-list", "--count", self._fork, "--not", "--remotes", "--"))

    def changes(self) -> list[FileChange]:
        """All that a pull request would show, with paths from the repository's top."""
        return changes_between(self._fork, self.tip, asking=replace(self._repository, folder=self._repository.top).git)

    def patch(self, change: FileChange) -> bytes:
        paths = filter(None, (change.renamed_from, change.path))
        options = ("--literal-pathspecs", *DIFF_SETTINGS, "diff-tree", "-r", "--patch", "--find-renames")
        return git(*options, self._fork, self.tip, "--", *paths, cwd=self._repository.top)

    @cached_property
    def _shared_with_base(self) -> str:
        return self._repository.common_ancestor(self.base.id, self.tip) if self.base else ""

    @cached_property
    def _fork(self) -> str:
        """Once the branch is merged, its base no longer tells where it began."""
        if self._shared_with_base not in ("", self.tip):
            return self._shared_with_base
        return self._repository.common_ancestor(self.chosen.start, self.tip) or self.tip


def branch_chosen(caller: Caller, mission_id: str) -> MissionBranch | None:
    return MissionBranch.objects.filter(mission_id=mission_id).first() if caller.sees_private else None


def branch_state(mission_id: str) -> BranchState:
    if not (chosen := MissionBranch.objects.filter(mission_id=mission_id).first()):
        raise WrongState("This mission has no branch; choose one when you start a run or autopilot.")
    return BranchState(chosen)


def state_or_problem(chosen: MissionBranch) -> tuple[BranchState | None, str]:
    try:
        return BranchState(chosen), ""
    except Refusal as refusal:
        return None, refusal.message


def accepted_goals_on(chosen: MissionBranch) -> QuerySet[Run]:
    """In whichever folder of the repository each of them ran."""
    runs = Run.objects.filter(mission_id=chosen.mission_id, branch=chosen.name, state=State.ACCEPTED)
    return runs.exclude(goal_id="").order_by("updated_at")
