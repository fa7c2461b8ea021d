from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date

from django.db.models import Max, Q, Sum

from core.caller import Caller
from core.confinement.methods import method_here
from core.names import some_of
from missions.dates import day_in_words
from missions.document import Goal, Mission, Store
from runs import machine
from runs.autopilot.scheduler import CHANGED, CLASHES, TRIED, Situation, schedule
from runs.autopilot.terms import as_shown, may_run_unattended
from runs.demo import demo_autopilot, demo_runs
from runs.machine import State
from runs.models import Autopilot, Consent, PastCost, Run
from runs.review.older_work import WorkOfGoals
from runs.selectors import BULKY, newest_for_each_goal

# The large parts of a run that the scheduler does not read.
_UNUSED = ("account", "changes", "remarks", "feedback")


@dataclass(frozen=True)
class GoalStatus:
    goal: Goal
    run: Run | None
    reason: str
    consent: Consent

    @property
    def may_be_tried_again(self) -> bool:
        return self.reason == TRIED

    @property
    def is_stuck(self) -> bool:
        return self.reason in (TRIED, CHANGED) or bool(self.run and (self.run.is_halted or self.run.dialogue.asked))


@dataclass(frozen=True)
class AutopilotStatus:
    """Autopilot at a glance, for the board, REST, `status` and MCP alike."""

    mission: Mission
    autopilot: Autopilot
    cost_usd: float
    goals: list[GoalStatus]
    # Whether anything is happening, or about to, without the operator.
    is_busy: bool
    # The agents' goals that came after the consent.
    unapproved: list[Goal]
    next_start: date | None

    @property
    def reason(self) -> str:
        if self.autopilot.is_off:
            return "You stopped it."
        if not self.autopilot.is_on:
            return self.autopilot.reason or "You paused it."
        if self.unapproved:
            numbers = some_of([str(goal.num) for goal in self.unapproved])
            return (
                f"Goal {numbers} waits for your approval."
                if len(self.unapproved) == 1
                else f"Goals {numbers} wait for your approval."
            )
        if self.next_start and not self.is_busy:
            return f"It goes on by itself on {day_in_words(self.next_start)}."
        return "" if self.is_busy else f"It has nothing left to do{' without you' if self.open_goals else ''}."

    @property
    def open_goals(self) -> list[GoalStatus]:
        return [one for one in self.goals if not one.goal.done]

    @property
    def has_work_left(self) -> bool:
        """Whether it would run anything more, if it were on and had the budget."""
        unfinished = (one for one in self.open_goals if not (one.run and one.run.state == State.REVIEW))
        return any(unfinished) or bool(self.unapproved)

    @property
    def tried(self) -> list[Goal]:
        return [one.goal for one in self.goals if one.may_be_tried_again]

    @property
    def is_over_budget(self) -> bool:
        return self.autopilot.is_spent_at(self.cost_usd)

    @property
    def changed(self) -> list[Goal]:
        return [one.goal for one in self.goals if one.reason == CHANGED]


def situations(store: Store, autopilots: Iterable[Autopilot]) -> list[Situation]:
    """One whose mission is not in the file has none, since the mission may come back."""
    return [_situation(store, one) for one in autopilots if one.mission_id in store.missions]


def missions_to_act_in() -> list[str]:
    with_runs = Run.objects.filter(state__in=machine.OPEN).exclude(consent="").values("mission_id")
    autopilots = Autopilot.objects.filter(Q(state=Autopilot.State.ON) | Q(mission_id__in=with_runs))
    return list(autopilots.values_list("mission_id", flat=True))


def first_start_date(store: Store, *, after: date) -> date | None:
    """The earliest `not_before` of an open goal that has the consent of an autopilot which is on."""
    consents = Consent.objects.filter(autopilot__state=Autopilot.State.ON)
    days = []
    for mission_id, goal_id in consents.values_list("autopilot__mission_id", "goal_id"):
        goal = store.missions[mission_id].find_goal(goal_id) if mission_id in store.missions else None
        if goal and not goal.done and goal.not_before and goal.not_before > after:
            days.append(goal.not_before)
    return min(days, default=None)


def situation_to_act_in(store: Store, mission_id: str) -> Situation | None:
    found = situations(store, Autopilot.objects.filter(mission_id=mission_id))
    # Only the server asks this. Another process, such as `status` in an agent's sandbox, could get another answer.
    return replace(found[0], can_confine=method_here() is not None) if found else None


def statuses(store: Store, mission_ids: Iterable[str]) -> list[AutopilotStatus]:
    found = situations(store, Autopilot.objects.filter(mission_id__in=mission_ids))
    ours = Run.objects.defer(*BULKY)
    return [_status(one, newest_for_each_goal(ours.filter(mission_id=one.mission.id))) for one in found]


def statuses_for(caller: Caller, store: Store) -> list[AutopilotStatus]:
    """Those of the missions in progress."""
    if caller.demo:
        return [_demo_status(store)]
    return statuses(store, [mission.id for mission in store.in_progress]) if caller.sees_private else []


def cost_of(autopilot: Autopilot) -> float:
    runs = Run.objects.filter(mission_id=autopilot.mission_id).exclude(consent="")
    deleted = PastCost.objects.filter(mission_id=autopilot.mission_id, was_on_autopilot=True)
    costs: list[float] = [rows.aggregate(usd=Sum("cost_usd", default=0))["usd"] for rows in (runs, deleted)]
    return round(sum(costs), 8)


def _situation(store: Store, autopilot: Autopilot) -> Situation:
    mission = store.missions[autopilot.mission_id]
    # These are read first. A consent that was used after the runs were read would look as if its run were over.
    consents = {consent.goal_id: consent for consent in autopilot.consents.all()}
    runs = list(Run.objects.filter(mission_id=mission.id, state__in=machine.OPEN).defer(*_UNUSED))
    built_on = {foundation["run"] for run in runs for foundation in run.stacking.builds_on}
    accepted = Run.objects.filter(id__in=built_on, state=State.ACCEPTED).values_list("id", "stacking")
    postponed = Run.objects.filter(state=State.WAITING, resume_at__isnull=False, tries__after_provider_faults__gt=0)
    return Situation(
        mission=mission,
        is_in_progress=store.is_in_progress(mission),
        autopilot=autopilot,
        consents=consents,
        runs={run.goal_id: run for run in runs if run.goal_id},
        accepted={str(run_id): stacking.work_digest for run_id, stacking in accepted},
        cost_usd=cost_of(autopilot),
        busy_until=dict(postponed.order_by().values_list("agent").annotate(until=Max("resume_at"))),
        on_older_work=_on_older_work(mission.id, runs),
    )


def _on_older_work(mission_id: str, runs: list[Run]) -> set[str]:
    in_review = [run for run in runs if run.state == State.REVIEW and run.stacking.made_from]
    work = WorkOfGoals(mission_id) if in_review else None
    return {run.goal_id for run in in_review if work and work.changed_under(run)}


def _status(situation: Situation, newest: Iterable[Run]) -> AutopilotStatus:
    planned = schedule(situation)
    runs = {run.goal_id: run for run in newest}
    known = {*situation.consents, *situation.runs, *situation.autopilot.left_out}
    later = [goal for goal in situation.mission.goals if goal.id not in known]
    goals = [goal for goal in situation.mission.goals if goal.id in planned.reasons]
    going = [run for run in situation.runs.values() if run.consent and run.is_live and run.state != State.NEEDS_YOU]
    return AutopilotStatus(
        situation.mission,
        situation.autopilot,
        situation.cost_usd,
        [GoalStatus(one, runs.get(one.id), planned.reasons[one.id], situation.consents[one.id]) for one in goals],
        is_busy=bool(planned.steps) or any(planned.reasons.get(run.goal_id) != CLASHES for run in going),
        unapproved=[goal for goal in later if may_run_unattended(goal) and not goal.done],
        next_start=planned.next_start,
    )


def _demo_status(store: Store) -> AutopilotStatus:
    autopilot, consents = demo_autopilot()
    mission = store.missions[autopilot.mission_id]
    runs = demo_runs()
    autopilot.left_out = [goal.id for goal in mission.goals]
    for consent in consents:
        consent.shown = as_shown(mission, mission.goal(consent.goal_id))
    by_goal = {one.goal_id: one for one in consents}
    open_runs = {run.goal_id: run for run in runs if run.is_open}
    cost = sum(run.spent.cost_usd for run in runs)
    return _status(Situation(mission, True, autopilot, by_goal, open_runs, {}, cost, {}), runs)
