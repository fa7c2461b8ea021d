"""A mission for autopilot, whose scripted agents each write one file."""

import re
from collections import defaultdict

from tests.support.model import Step
from tests.support.plans import make_goal, make_plan
from tests.support.runs import Run
from tests.support.server import wait_until

CHAIN = {1: [], 2: [1], 3: [2]}
APART = {1: [], 2: [], 3: []}
DIAMOND = {1: [], 2: [1], 3: [1], 4: [2], 5: [3], 6: [4, 5]}
WROTE = "The file is written"


def piloted_goal(number, after, **fields):
    usual = {"actor": "agent", "full_prompt": f"/goal Do step {number}.", "checks": [f"test -f {number}.txt"]}
    own = {"actor": "human", "full_prompt": f"Headline: Your step {number}."}
    return make_goal(number, **{"after": after, **(own if fields.get("actor") == "human" else usual), **fields})


def writing(number, command=None):
    """By default, the goal's file lists the files that its agent found."""
    return Step(shell=f"{command or f'echo saw *.txt > {number}.txt'}; echo {WROTE}")


class Crew:
    """Answers for each goal. Unless told otherwise, its agent writes the goal's file and says that it is done."""

    def __init__(self, model):
        self._model, self._first = model, defaultdict(list)
        model.answers_by(self._answer)

    def first(self, number, *steps):
        self._first[number] += steps
        return steps[0]

    def hold(self, number):
        """Gives a step to release. Until then, the goal's agent stands still."""
        return self.first(number, Step("At work", holds=(1,), shell="true"))

    def asked(self, number):
        return [request for request in self._model.asked if self._goal_of(request) == number]

    def usual_answer(self, number, request):
        return f"Step {number} is done." if WROTE in request.last else writing(number)

    def _goal_of(self, request):
        return int(found[1]) if (found := re.search(r"Do step (\d+)\.", request.text)) else None

    def _answer(self, request):
        if self._first[number := self._goal_of(request)]:
            return self._first[number].pop(0)
        return self.usual_answer(number, request)


class Piloted:
    def __init__(self, rig, order=CHAIN, **fields_by_goal):
        """`order` says what each goal comes after. `goal2={...}` gives the second one other fields."""
        goals = [piloted_goal(n, after, **fields_by_goal.get(f"goal{n}", {})) for n, after in order.items()]
        created = rig.server.post("create", make_plan(mini_goals=goals))
        assert created.status_code == 201, created.text
        self.rig, self.crew, self.mission = rig, Crew(rig.model), created.json()["mission"]
        self.ids = {goal["num"]: goal["id"] for goal in self.mission["mini_goals"]}

    def request(self, only=None, client=None, **terms):
        open_to_it = [one for one in self.mission["mini_goals"] if one["actor"] != "human" and not one.get("attended")]
        chosen = [one for one in self.mission["mini_goals"] if one["num"] in only] if only else open_to_it
        goals = [{"goalId": one["id"], "checks": one.get("checks", [])} for one in chosen]
        body = {"workspace": str(self.rig.workspace), "agent": self.rig.agent, "permissions": "all", "goals": goals}
        return (client or self.rig.server.operator).post("/__hermes_autopilot", json=body | terms)

    def start(self, **terms):
        response = self.request(**terms)
        assert response.status_code == 201, response.text
        return self

    def tell(self, action, **body):
        return self.rig.server.operator.post(f"/__hermes_autopilot/{action}", json=body)

    def read(self):
        return self.rig.server.operator.get("/__hermes_autopilot").json()["autopilot"]

    def status_of(self, number):
        return next(goal for goal in self.read()["goals"] if goal["goalId"] == self.ids[number])

    def runs_of(self, number):
        """The newest first."""
        runs = self.rig.server.operator.get("/__hermes_runs").json()["runs"]
        return [run for run in runs if run["goalId"] == self.ids[number]]

    def state(self, number):
        return next((run["state"] for run in self.runs_of(number)), None)

    def reaches(self, number, state):
        """The goal's newest run, once it is in this state."""
        try:
            wait_until(lambda: self.state(number) == state, timeout=90)
        except AssertionError:
            raise AssertionError(f"not {state}: {self.runs_of(number)}, {self.read()}") from None
        return Run(self.rig, self.runs_of(number)[0]["id"])

    def rests(self):
        """Waits until nothing more will happen without the operator, and gives each goal's state."""

        def states_at_rest():
            states = self.read()["reason"] and [self.state(number) for number in self.ids]
            # Between bringing a copy up to date and queueing its run, autopilot looks idle for a moment.
            return self.read()["reason"] and states == [self.state(number) for number in self.ids] and states

        return wait_until(states_at_rest, timeout=180)

    def edit(self, number, **fields):
        """As another program would."""
        stored = self.rig.server.stored()
        stored["missions"][self.mission["id"]]["mini_goals"][number - 1] |= fields
        self.rig.server.write(stored)
        self.rig.server.missions()

    def tick(self, number, done=True):
        self.rig.server.post("tick", {"goalId": self.ids[number], "done": done}).raise_for_status()

    @property
    def ticked(self):
        goals = self.rig.server.stored()["missions"][self.mission["id"]]["mini_goals"]
        return [goal["num"] for goal in goals if goal["status"] == "done"]
