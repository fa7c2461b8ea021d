from collections.abc import Iterable
from dataclasses import dataclass, replace

from django.db.models import Max, Q, Sum

from core.caller import Caller
from core.confinement.methods import method_here
from missions.document import Goal, Mission, Store
from runs import machine
from runs.autopilot.scheduler import CHANGED, CLASHES, TRIED, Situation, schedule
from runs.autopilot.terms import as_shown
from runs.demo import demo_autopilot, demo_runs
from runs.machine import State
from runs.models import Autopilot, Consent, PastCost, Run
from runs.selectors import newest_for_each_goal

_UNUSED = ("prompt", "verdicts", "summary", "changes", "unsent", "comments")


@dataclass(frozen=True)
class GoalStanding:
    goal: Goal
    run: Run | None
    reason: str
    consent: Consent

    @property
    def may_be_tried_again(self) -> bool:
        return self.reason == TRIED

    @property
    def is_stuck(self) -> bool:
        return self.reason in (TRIED, CHANGED) or bool(self.run and (self.run.is_halted or self.run.asked))


@dataclass(frozen=True)
class Standing:
    """Autopilot at a glance, for the board, REST, `status` and MCP alike."""

    mission: Mission
    autopilot: Autopilot
    cost_usd: float
    goals: list[GoalStanding]
    # Whether anything will happen without the operator.
    is_busy: bool

    @property
    def reason(self) -> str:
        if self.autopilot.is_off:
            return "You stopped it."
        if not self.autopilot.is_on:
            return self.autopilot.reason or "You paused it."
        return "" if self.is_busy else f"It has nothing left to do{' without you' if self.open_goals else ''}."

    @property
    def open_goals(self) -> list[GoalStanding]:
        return [one for one in self.goals if not one.goal.done]

    @property
    def is_over_budget(self) -> bool:
        return self.autopilot.is_spent_at(self.cost_usd)

    @property
    def changed(self) -> list[Goal]:
        return [one.goal for one in self.goals if one.reason == CHANGED]


def situations(store: Store, autopilots: Iterable[Autopilot]) -> list[Situation]:
    """One whose mission is not in the file has none, since the mission may come back."""
    return [_situation(store, one) for one in autopilots if one.mission_id in store.missions]


def situations_to_act_in(store: Store) -> list[Situation]:
    with_runs = Run.objects.filter(state__in=machine.OPEN).exclude(consent="").values("mission_id")
    found = situations(store, Autopilot.objects.filter(Q(state=Autopilot.State.ON) | Q(mission_id__in=with_runs)))
    # Only the server asks this. Another process, such as `status` in an agent's sandbox, could get another answer.
    return [replace(one, can_confine=method_here() is not None) for one in found]


def standings(store: Store, mission_ids: Iterable[str]) -> list[Standing]:
    found = situations(store, Autopilot.objects.filter(mission_id__in=mission_ids))
    ours = Run.objects.defer(*_UNUSED, "checks")
    return [_standing(one, newest_for_each_goal(ours.filter(mission_id=one.mission.id))) for one in found]


def standings_for(caller: Caller, store: Store) -> list[Standing]:
    """Those of the missions in progress."""
    if caller.demo:
        return [_demo_standing(store)]
    return standings(store, [mission.id for mission in store.in_progress]) if caller.sees_private else []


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
    built_on = Run.objects.filter(id__in={one["run"] for run in runs for one in run.builds_on}, state=State.ACCEPTED)
    postponed = Run.objects.filter(state=State.WAITING, resume_at__isnull=False, overloads__gt=0)
    return Situation(
        mission=mission,
        is_in_progress=store.is_in_progress(mission),
        autopilot=autopilot,
        consents=consents,
        runs={run.goal_id: run for run in runs},
        accepted={str(run_id): digest for run_id, digest in built_on.values_list("id", "work_digest")},
        cost_usd=cost_of(autopilot),
        busy_until=dict(postponed.order_by().values_list("agent").annotate(until=Max("resume_at"))),
    )


def _standing(situation: Situation, newest: Iterable[Run]) -> Standing:
    planned, runs = schedule(situation), {run.goal_id: run for run in newest}
    goals = [goal for goal in situation.mission.goals if goal.id in planned.reasons]
    going = [run for run in situation.runs.values() if run.consent and run.is_live and run.state != State.NEEDS_YOU]
    return Standing(
        situation.mission,
        situation.autopilot,
        situation.cost_usd,
        [GoalStanding(one, runs.get(one.id), planned.reasons[one.id], situation.consents[one.id]) for one in goals],
        is_busy=bool(planned.steps) or any(planned.reasons.get(run.goal_id) != CLASHES for run in going),
    )


def _demo_standing(store: Store) -> Standing:
    autopilot, consents = demo_autopilot()
    mission, runs = store.missions[autopilot.mission_id], demo_runs()
    for consent in consents:
        consent.shown = as_shown(mission, mission.goal(consent.goal_id))
    by_goal, open_runs = {one.goal_id: one for one in consents}, {run.goal_id: run for run in runs if run.is_open}
    cost = sum(run.spent.cost_usd for run in runs)
    return _standing(Situation(mission, True, autopilot, by_goal, open_runs, {}, cost, {}), runs)
