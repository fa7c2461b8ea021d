from dataclasses import dataclass

from tests.support.model import Step
from tests.support.plans import make_plan
from tests.support.rig import Rig
from tests.support.server import wait_until


def goal_ids(rig):
    """Goals 1 and 3 are the agent's."""
    mission = rig.server.missions()["mission"] or rig.server.post("create", make_plan()).json()["mission"]
    return [goal["id"] for goal in mission["mini_goals"]]


def request_run(rig, goal=1, **fields):
    body = {"goalId": goal_ids(rig)[goal - 1], "agent": rig.agent, "workspace": str(rig.workspace), **fields}
    return rig.server.operator.post("/__hermes_runs", json=body)


@dataclass
class Run:
    rig: Rig
    id: str

    @classmethod
    def start(cls, rig, goal=1, **fields):
        response = request_run(rig, goal, **{"yolo": True, **fields})
        assert response.status_code == 201, response.text
        return cls(rig, response.json()["run"]["id"])

    @classmethod
    def start_held(cls, rig, *then, **fields):
        """A run whose agent stands still in its first reply. `then` is what the model says afterwards."""
        rig.model.says(Step("Never ending", holds=(1,)), *then)
        run = cls.start(rig, **fields)
        wait_until(lambda: rig.model.asked, timeout=60)
        return run

    def read(self):
        return self.rig.server.operator.get(f"/__hermes_runs/{self.id}").json()["run"]

    def post(self, action, **body):
        return self.rig.server.operator.post(f"/__hermes_runs/{self.id}/{action}", json=body)

    def reaches(self, state):
        """The run when it is next in a state other than running, which must be this one."""
        found = wait_until(lambda: (run := self.read())["state"] != "running" and run, timeout=120)
        assert found["state"] == state, found
        return found

    def leaves(self, state):
        wait_until(lambda: self.read()["state"] != state, timeout=60)
        return self
