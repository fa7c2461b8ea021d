"""Which unaccepted work a goal may start on. These functions read nothing but their arguments."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from missions.document import Goal, Mission
from runs.assignments.goal import has_changed
from runs.machine import State
from runs.models import Run
from runs.models.parts import Foundation


class NotFree(Exception):
    """The message says, to the operator, what the goal waits for."""


def as_foundation(run: Run) -> Foundation:
    ids = run.snapshots
    assert ids
    return Foundation(run=str(run.id), digest=run.stacking.work_digest, base=ids.base, result=ids.result)


def is_verified(run: Run) -> bool:
    """We ourselves saw its checks pass and its deliverables there. It has a check, or a deliverable that it made."""
    verification = run.verification
    has_proof = bool(verification.checks or verification.made)
    return run.state == State.REVIEW and run.has_result and has_proof and verification.has_passed


def unready_foundations(run: Run, others: Iterable[Run]) -> list[Run]:
    """Those that it builds on and that have been sent back. It cannot be accepted until they are in review again."""
    return [other for other in others if run.builds_on(other) and other.is_open and other.state != State.REVIEW]


@dataclass(frozen=True)
class Groundwork:
    mission: Mission
    # The open runs, by their goals' ids.
    runs: Mapping[str, Run]
    # The `work_digest` of each accepted run that an open one builds on, by its id.
    accepted: Mapping[str, str]
    workspace: str
    branch: str
    work_ahead: bool
    # The goals whose open runs were made from work that has changed since.
    on_older_work: Collection[str] = ()
    # By a goal's id. Without this, the ways through a plan with many links would be walked in all their number.
    _known: dict[str, list[Foundation] | NotFree] = field(default_factory=dict)

    def foundations_for(self, goal: Goal) -> list[Foundation]:
        """The earliest first. It raises `NotFree` if the goal may not start."""
        found: dict[str, Foundation] = {}
        for before in self.mission.prerequisites[goal.id]:
            found |= {one["run"]: one for one in self._left_by(before)}
        return list(found.values())

    def is_outdated(self, run: Run, foundations: list[Foundation]) -> bool:
        """Whether its copy holds other work of the goals before it than there now is."""
        if run.goal_id in self.on_older_work:
            return True
        held = {one["run"]: one["digest"] for one in run.stacking.builds_on}
        current = {one["run"]: one["digest"] for one in foundations}
        return held != current | {run_id: self.accepted[run_id] for run_id in held if run_id in self.accepted}

    def _left_by(self, goal: Goal) -> list[Foundation]:
        if goal.id not in self._known:
            try:
                self._known[goal.id] = self._work_up_to(goal)
            except NotFree as wait:
                self._known[goal.id] = wait
        if isinstance(known := self._known[goal.id], NotFree):
            raise known
        return known

    def _work_up_to(self, goal: Goal) -> list[Foundation]:
        run = self.runs.get(goal.id)
        name = f"goal {goal.num}"
        # A tick by hand does not bring the files of its run into the folder.
        if goal.done and not (run and run.state == State.REVIEW and run.is_in_copy):
            return list({one["run"]: one for one in self._passed_on_by(goal)}.values())
        if goal.is_human:
            raise NotFree(f"Waits for you to do {name}.")
        if not (run and run.state == State.REVIEW):
            raise NotFree(f"Waits for {name}.")
        has_same_destination = (run.workspace, run.branch) == (self.workspace, self.branch)
        is_fit = run.is_in_copy and has_same_destination and not has_changed(goal, since=run)
        if run.open_faults:
            raise NotFree(f"Waits for you to review {name}, in which the examiner has found a fault.")
        if not (self.work_ahead and is_fit and is_verified(run)):
            raise NotFree(f"Waits for you to accept {name}.")
        earlier = self.foundations_for(goal)
        if self.is_outdated(run, earlier):
            raise NotFree(f"Waits for {name} to be brought up to date.")
        return [*earlier, as_foundation(run)]

    def _passed_on_by(self, done: Goal) -> Iterator[Foundation]:
        """The operator may tick out of order. Work before that tick is then waited for only while it is going on."""
        for before in self.mission.prerequisites[done.id]:
            try:
                yield from self._left_by(before)
            except NotFree:
                if before.id in self.runs and self.runs[before.id].is_at_work:
                    raise
