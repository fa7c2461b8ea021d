"""Says what autopilot should do next, and why each goal waits.

It reads nothing but its argument and today's date, and keeps no state, so a restart needs no repair.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from enum import Enum, auto
from functools import cached_property

from core.text import dollars
from missions.dates import day_in_words
from missions.document import Goal, Mission
from runs.autopilot.terms import as_shown
from runs.engine.endings import spelled
from runs.limits import RUN_LIMITS
from runs.machine import State
from runs.models import Autopilot, Consent, Run
from runs.models.autopilot import LEAST_COST
from runs.models.parts import Foundation
from runs.review.foundations import Groundwork, NotFree, unready_foundations

CHANGED = "It has changed since you approved it, and waits for a new look."
TRIED = "You rejected, stopped or undid its run."
WAITS_ITS_TURN = "Waits for its turn."
CLASHES = "The work that it builds on clashes. Accept that work first."
CANNOT_CONFINE = "This computer cannot confine its commands. Choose Change to see the fix, or to go on without."
_BY_STATE = {
    State.RUNNING: "At work.",
    State.WAITING: "Waits for something that it started.",
    State.NEEDS_YOU: "Waits for your answer.",
    State.REVIEW: "Waits for your review.",
    State.PAUSED: "Its run is paused.",
    State.FAILED: "Its run has failed.",
    State.INTERRUPTED: "Its run was interrupted.",
}


@dataclass(frozen=True)
class Situation:
    mission: Mission
    is_in_progress: bool
    autopilot: Autopilot
    # These two are by the goal's id. The runs are the open ones, whoever started them.
    consents: Mapping[str, Consent]
    runs: Mapping[str, Run]
    # The `work_digest` of each accepted run that an open one builds on, by its id.
    accepted: Mapping[str, str]
    cost_usd: float
    # By agent, the time until which its provider is not to be asked.
    busy_until: Mapping[str, datetime]
    can_confine: bool = True
    # The goals whose open runs were made from work that has changed since.
    on_older_work: Collection[str] = ()


class Act(Enum):
    """In the order in which they are due."""

    PAUSE_ALL = auto()
    WITHDRAW = auto()
    LET_GO = auto()
    GIVE_UP = auto()
    LINE_UP = auto()
    REQUEUE = auto()
    LAUNCH = auto()
    BRING_UP_TO_DATE = auto()


@dataclass(frozen=True)
class Step:
    act: Act
    goal_id: str = ""
    foundations: list[Foundation] = field(default_factory=list)
    # For a launch, what the run may spend before it must ask again.
    share_usd: float = 0
    reason: str = ""


@dataclass(frozen=True)
class Schedule:
    steps: list[Step]
    # By the id of each goal that has the operator's consent.
    reasons: dict[str, str]
    # The first date on which a goal will start that waits for nothing else.
    next_start: date | None


def schedule(situation: Situation) -> Schedule:
    return _Scheduler(situation).decide()


class _Scheduler:
    def __init__(self, situation: Situation) -> None:
        self.seen = situation
        self.autopilot = situation.autopilot
        self.mission = situation.mission
        self.groundwork = Groundwork(
            self.mission,
            situation.runs,
            situation.accepted,
            self.autopilot.workspace,
            self.autopilot.branch,
            self.autopilot.work_ahead,
            situation.on_older_work,
        )
        self.steps: list[Step] = []
        self.start_dates: list[date] = []
        self.own_runs = [run for run in situation.runs.values() if run.consent]
        at_work = [run for run in self.own_runs if run.is_at_work]
        # How many more runs may be at work.
        self.room = self.autopilot.parallel - len(at_work)
        # An agent may report its cost late, so each run at work holds back what it could still spend.
        held_back = sum(run.cost_left for run in at_work)
        self.free_usd = self.autopilot.budget - situation.cost_usd - held_back

    def decide(self) -> Schedule:
        if self.autopilot.is_on and self.cause_to_pause:
            self.steps.append(Step(Act.PAUSE_ALL, reason=self.cause_to_pause))
        goals = [goal for goal in self.mission.goals if goal.id in self.seen.consents]
        # Work that has begun has its turn before work that has not.
        reasons = {goal.id: self._plan_for(goal) for goal in sorted(goals, key=self._is_unbegun)}
        for run in self.own_runs:
            if self.autopilot.is_off or run.goal_id not in reasons:
                self._release(run)
        steps = sorted(self.steps, key=lambda step: step.act.value)
        return Schedule(steps, reasons, min(self.start_dates, default=None))

    @cached_property
    def cause_to_pause(self) -> str:
        # These two stay on show after the operator has changed their mind, so they speak of the past.
        if self.mission.is_settled:
            return "It paused when you gave the mission its verdict."
        if not self.seen.is_in_progress:
            return "It paused when the mission was put away."
        if self.autopilot.is_spent_at(self.seen.cost_usd):
            return f"Its budget of {dollars(self.autopilot.budget)} is spent."
        if not (self.seen.can_confine or self.autopilot.unconfined):
            return CANNOT_CONFINE
        return ""

    def _is_unbegun(self, goal: Goal) -> bool:
        return goal.id not in self.seen.runs or self.seen.runs[goal.id].is_unbegun

    def _release(self, run: Run) -> None:
        if run.is_unbegun and not run.is_at_work:
            self.steps.append(Step(Act.WITHDRAW, run.goal_id))
        elif run.is_queued:
            self.steps.append(Step(Act.LET_GO, run.goal_id))

    def _plan_for(self, goal: Goal) -> str:
        """Adds the goal's next step, if it has one, and gives its reason."""
        run = self.seen.runs.get(goal.id)
        if run is None or (run.is_unbegun and run.is_queued):
            return self._begin(goal, run)
        if run.resume_at:
            return f"Goes on by itself at {spelled(run.resume_at)}."
        if run.is_queued:
            return self._launch(run, run.stacking.builds_on)
        if run.state == State.REVIEW and unready_foundations(run, self.seen.runs.values()):
            return "Waits for the work that it builds on to be back in review."
        if run.consent and not goal.done:
            if run.state == State.INTERRUPTED:
                self._do(Step(Act.GIVE_UP if run.tries.after_crashes >= RUN_LIMITS.crashes else Act.REQUEUE, goal.id))
            elif run.state == State.REVIEW and (run.stacking.builds_on or goal.id in self.seen.on_older_work):
                self._keep_up_to_date(goal, run)
        return _BY_STATE[State(run.state)]

    def _begin(self, goal: Goal, lined_up: Run | None) -> str:
        consent = self.seen.consents[goal.id]
        try:
            foundations = self._foundations_if_free(goal, consent, has_run=lined_up is not None)
        except NotFree as wait:
            if lined_up:
                self.steps.append(Step(Act.WITHDRAW, goal.id))
            return str(wait)
        if lined_up is None:
            return self._do(Step(Act.LINE_UP, goal.id)) or "It is about to start."
        if lined_up.consent != consent.terms:
            self.steps.append(Step(Act.WITHDRAW, goal.id))
            return "It is about to start."
        return CLASHES if lined_up.stacking.clashed_on == foundations else self._launch(lined_up, foundations)

    def _foundations_if_free(self, goal: Goal, consent: Consent, *, has_run: bool) -> list[Foundation]:
        if goal.done:
            raise NotFree("Done.")
        if as_shown(self.mission, goal) != consent.shown:
            raise NotFree(CHANGED)
        if consent.is_used and not has_run:
            raise NotFree(TRIED)
        foundations = self.groundwork.foundations_for(goal)
        if day := goal.waits_until:
            self.start_dates.append(day)
            raise NotFree(f"Waits until {day_in_words(day)}.")
        return foundations

    def _launch(self, run: Run, foundations: list[Foundation]) -> str:
        if until := self.seen.busy_until.get(run.agent):
            return f"Waits for {run.presentation.name}, whose provider is busy until {spelled(until)}."
        if self.room <= 0 or self.free_usd < LEAST_COST:
            return self._standstill or WAITS_ITS_TURN
        share = self.free_usd / min(self.room, 1 + self._count_rivals(run))
        self.room -= 1
        self.free_usd -= share
        return self._do(Step(Act.LAUNCH, run.goal_id, foundations, share)) or WAITS_ITS_TURN

    def _count_rivals(self, run: Run) -> int:
        """The goals that may want to start while this run works. No money is kept back for those that wait for it."""
        mission = self.mission
        goal = mission.goal(run.goal_id)
        taken = {goal.id, *(one.id for one in mission.all_before(goal))}
        taken |= {one.goal_id for one in self.own_runs if one.is_at_work}
        taken |= {one.id for one in mission.goals if one.waits_until}
        others = (one for one in mission.goals if one.id in self.seen.consents and not (one.done or one.id in taken))
        return sum(goal not in mission.all_before(one) for one in others)

    def _keep_up_to_date(self, goal: Goal, run: Run) -> None:
        try:
            foundations = self.groundwork.foundations_for(goal)
        except NotFree:
            return
        if self.groundwork.is_outdated(run, foundations) and run.stacking.clashed_on != foundations:
            self._do(Step(Act.BRING_UP_TO_DATE, goal.id, foundations))

    def _do(self, step: Step) -> str:
        """Gives the reason, if autopilot may not start anything now."""
        if not self._standstill:
            self.steps.append(step)
        return self._standstill

    @property
    def _standstill(self) -> str:
        if self.autopilot.is_off:
            return "Autopilot is off."
        return "Autopilot is paused." if self.cause_to_pause or not self.autopilot.is_on else ""
