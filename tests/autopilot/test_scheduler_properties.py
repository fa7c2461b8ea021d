"""Random plans, results, edits and restarts, against rules that are stated here without the scheduler's help."""

from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime
from uuid import uuid4

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from missions.document import Actor, Goal, Mission
from runs import machine
from runs.autopilot.scheduler import Act, Situation, schedule
from runs.autopilot.terms import as_shown, run_under, terms_of
from runs.limits import RUN_LIMITS
from runs.machine import Move, Stage, State
from runs.models import Autopilot, Consent
from runs.models.parts import SnapshotIds

KINDS = {
    "checked": {"checks": ("true",)},
    "delivering": {"deliverables": ("report.md",)},
    "unverified": {},
    "attended": {"attended": True},
    "human": {"actor": Actor.HUMAN},
}
RESET = datetime(2030, 1, 1, tzinfo=UTC)
# Which goal or run an event happens to.
picks = st.integers(0, 20)


@st.composite
def plans(draw):
    goals = []
    for number in range(1, draw(st.integers(2, 7)) + 1):
        after = draw(st.lists(st.sampled_from([goal.id for goal in goals]), unique=True, max_size=3)) if goals else []
        fields = {"actor": Actor.AGENT, **KINDS[draw(st.sampled_from(["checked"] * 5 + [*KINDS]))]}
        goals.append(
            Goal(str(number), number, f"Goal {number}", full_prompt="/goal Go.", after=tuple(after), **fields)
        )
    return Mission("mission", "A mission", "It is done", tuple(goals))


def make(run, move):
    run.state, run.is_resting = machine.after(run.state, move), move in machine.RESTING
    run.resume_at = RESET if move is Move.POSTPONE else None


class Flight(RuleBasedStateMachine):
    @initialize(mission=plans(), parallel=st.integers(1, 4), work_ahead=st.booleans(), budget=st.integers(1, 30))
    def plan(self, mission, parallel, work_ahead, budget):
        self.mission, self.runs, self.accepted, self.cost = mission, {}, {}, 0.0
        terms = {"parallel": parallel, "work_ahead": work_ahead, "max_turns": 5, "max_minutes": 5}
        self.autopilot = Autopilot(mission_id=mission.id, workspace="/work", max_cost_usd=budget, **terms)
        self.approve(left_out=0)

    # What the operator and other programs do.

    @rule(left_out=picks)
    def approve(self, left_out):
        goals = [one for one in self.mission.goals if not (one.is_human or one.attended or one.num == left_out)]
        self.autopilot.state, self.consents = Autopilot.State.ON, {}
        self.approved = {goal.id: goal.full_prompt for goal in goals}
        self.starts_left = Counter(goal.id for goal in goals if not self.has_begun(goal.id))
        for index, goal in enumerate(goals):
            chosen = {"agent": ("hermes", "claude-code")[index % 2], "checks": list(goal.checks)}
            consent = Consent(autopilot=self.autopilot, goal_id=goal.id, shown=as_shown(self.mission, goal), **chosen)
            consent.terms, consent.is_used = terms_of(consent), goal.id in self.runs
            self.consents[goal.id] = consent

    @rule(state=st.sampled_from(["on", "on", "paused", "off"]))
    def switch(self, state):
        if not self.autopilot.is_off:
            self.autopilot.state = state

    @rule(pick=picks)
    def rewrite_a_prompt(self, pick):
        goal = self.mission.goals[pick % len(self.mission.goals)]
        self.mission = self.mission.with_goal(replace(goal, full_prompt=f"{goal.full_prompt} More."))

    @rule(pick=picks)
    def toggle_an_own_goal(self, pick):
        if own := [goal for goal in self.mission.goals if goal.is_human or goal.attended]:
            goal = own[pick % len(own)]
            self.mission = self.mission.with_goal(replace(goal, done=not goal.done))

    @rule(pick=picks)
    def accept(self, pick):
        if (run := self.one(pick, State.REVIEW)) and not self.open_foundations(run):
            self.accepted[str(run.id)] = self.runs.pop(run.goal_id).stacking.work_digest
            self.mission = self.mission.with_goal(replace(self.mission.goal(run.goal_id), done=True))

    @rule(pick=picks, again=st.booleans())
    def reject(self, pick, again):
        if run := self.one(pick, State.REVIEW, State.FAILED):
            dependants = [other for other in self.runs.values() if run in self.open_foundations(other)]
            for one in (*dependants, run):
                del self.runs[one.goal_id]
                if one.goal_id in self.consents and (again or one is not run):
                    self.consents[one.goal_id].is_used, self.starts_left[one.goal_id] = False, 1

    @rule(pick=picks)
    def make_a_run_go_on(self, pick):
        if run := self.one(pick, State.REVIEW, State.FAILED, State.PAUSED, State.NEEDS_YOU, State.WAITING):
            make(run, Move.QUEUE)

    # What the agents and the machine do.

    @rule(
        pick=picks,
        share=st.floats(0, 1),
        ending=st.sampled_from(["FAIL", "PAUSE", "POSTPONE", "REST_UNANSWERED", "QUEUE"]),
    )
    def stop_short(self, pick, share, ending):
        if run := self.one(pick, State.RUNNING):
            self.spend(run, share)
            if ending == "REST_UNANSWERED":
                make(run, Move.ASK)
            make(run, Move[ending])

    @rule(count=st.integers(1, 4), share=st.floats(0, 0.2))
    def finish(self, count, share):
        for run in [run for run in self.runs.values() if run.state == State.RUNNING][:count]:
            self.spend(run, share)
            for check in run.verification.checks:
                check.passed = True
            run.snapshots.result = run.stacking.work_digest = uuid4().hex
            make(run, Move.FINISH)

    @rule()
    def restart(self):
        for run in (run for run in self.runs.values() if run.is_at_work):
            run.tries.after_crashes += 1
            make(run, Move.INTERRUPT)

    # After each of those, autopilot acts until it has nothing to do.

    @invariant()
    def it_comes_to_rest_with_nothing_ready_left_waiting(self):
        for _ in range(100):
            if not (steps := self.scheduled().steps):
                break
            self.take(steps[0])
        else:
            raise AssertionError(f"it never comes to rest: {steps}")
        assert len(self.at_work) <= self.autopilot.parallel
        assert self.cost + self.held_back <= self.autopilot.budget + 1e-6
        assert all(self.scheduled().reasons.values())
        if self.autopilot.is_on:
            has_room = len(self.at_work) < self.autopilot.parallel
            has_money = self.cost + self.held_back < self.autopilot.budget - 1e-5
            for goal in self.mission.goals:
                run = self.runs.get(goal.id)
                is_free = self.is_approved(goal) and self.starts_left[goal.id] and self.is_surely_due(goal)
                assert run or not is_free
                if run and run.is_queued and (is_free or not run.is_unbegun):
                    assert not (has_room and has_money) or run.agent in self.busy
                assert not (run and run.state == State.INTERRUPTED and goal.id in self.consents)

    def scheduled(self):
        state = (self.autopilot, self.consents, self.runs, self.accepted, self.cost, self.busy)
        return schedule(Situation(self.mission, True, *state))

    def take(self, step):
        run = self.runs.get(step.goal_id)
        if step.act in (Act.LINE_UP, Act.REQUEUE, Act.LAUNCH, Act.BRING_UP_TO_DATE):
            assert self.autopilot.is_on
            assert step.goal_id in self.approved
        match step.act:
            case Act.PAUSE_ALL:
                assert self.cost >= self.autopilot.budget - 1e-6
                self.autopilot.state = Autopilot.State.PAUSED
            case Act.LINE_UP:
                assert run is None
                run = self.runs[step.goal_id] = run_under(self.consents[step.goal_id], self.mission)
                run.state, run.is_resting, self.consents[step.goal_id].is_used = State.QUEUED, True, True
            case Act.WITHDRAW:
                assert self.runs.pop(step.goal_id).is_unbegun
                if consent := self.consents.get(step.goal_id):
                    consent.is_used = False
            case Act.LAUNCH:
                self.launch(run, step)
            case Act.BRING_UP_TO_DATE:
                run.stacking.builds_on = step.foundations
                make(run, Move.QUEUE)
            case Act.REQUEUE:
                assert run.tries.after_crashes < RUN_LIMITS.crashes
                make(run, Move.QUEUE)
            case Act.LET_GO | Act.GIVE_UP:
                make(run, Move.PAUSE if step.act is Act.LET_GO else Move.GIVE_UP)

    def launch(self, run, step):
        assert run.is_queued
        assert run.agent not in self.busy
        if run.is_unbegun:
            goal = self.mission.goal(run.goal_id)
            assert (self.approved[goal.id], f"/goal {run.instructions.prompt}") == (goal.full_prompt, goal.full_prompt)
            assert not goal.done
            assert all(before.done or self.may_be_built_on(before) for before in self.mission.prerequisites[goal.id])
            unaccepted = [self.runs[one.id] for one in self.mission.prerequisites[goal.id] if not one.done]
            assert {one.stacking.work_digest for one in unaccepted} <= {one["digest"] for one in step.foundations}
            assert self.starts_left[goal.id] == 1
            self.starts_left[goal.id] = 0
            run.stacking.builds_on = step.foundations
            run.stage = Stage.WORK
        run.snapshots = SnapshotIds(base="base")
        run.budget.cost_ceiling = run.spent.cost_usd + step.share_usd
        make(run, Move.GO_ON)

    def spend(self, run, share):
        usd = share * (run.budget.cost_ceiling - run.spent.cost_usd)
        run.cost_usd, self.cost = run.spent.cost_usd + usd, self.cost + usd

    def one(self, pick, *states):
        found = [run for run in self.runs.values() if run.state in states]
        return found[pick % len(found)] if found else None

    def has_begun(self, goal_id):
        return goal_id in self.runs and not self.runs[goal_id].is_unbegun

    def is_approved(self, goal):
        return self.approved.get(goal.id) == goal.full_prompt

    def may_be_built_on(self, goal):
        run = self.runs.get(goal.id)
        is_vouched_for = run and run.state == State.REVIEW and (goal.checks or goal.deliverables)
        return self.autopilot.work_ahead and is_vouched_for and goal.full_prompt == f"/goal {run.instructions.prompt}"

    def is_surely_due(self, goal):
        earlier = self.mission.all_before(goal)
        return not goal.done and all(one.done or self.may_be_built_on(one) for one in earlier)

    def open_foundations(self, run):
        return [
            other for other in self.runs.values() if str(other.id) in {one["run"] for one in run.stacking.builds_on}
        ]

    @property
    def at_work(self):
        return [run for run in self.runs.values() if run.is_at_work]

    @property
    def held_back(self):
        return sum(run.budget.cost_ceiling - run.spent.cost_usd for run in self.at_work)

    @property
    def busy(self):
        return {run.agent: RESET for run in self.runs.values() if run.resume_at}


TestFlight = Flight.TestCase
TestFlight.settings = settings(max_examples=150, stateful_step_count=40)
