from dataclasses import dataclass
from pathlib import Path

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
        response = request_run(rig, goal, **{"yolo": True, "place": "folder", **fields})
        assert response.status_code == 201, response.text
        return cls(rig, response.json()["run"]["id"])

    @classmethod
    def start_held(cls, rig, *then, **fields):
        """A run whose agent stands still in its first reply. `then` is what the model says afterwards."""
        rig.model.says(Step("Never ending", holds=(1,)), *then)
        run = cls.start(rig, **fields)
        wait_until(lambda: rig.model.asked, timeout=60)
        return run

    @classmethod
    def reviewed(cls, rig, command, goal=1, **fields):
        """A run in review, whose agent ran this command. It works in a copy unless `place` says otherwise."""
        rig.model.says(Step(shell=command), "Done.")
        run = cls.start(rig, goal, **{"place": "copy", **fields})
        run.reaches("review")
        return run

    @property
    def copy(self):
        return Path(self.read()["copy"])

    @property
    def changed(self):
        return {file["path"]: file["kind"] for file in self.read()["changes"]["files"]}

    @property
    def warnings(self):
        return {warning["code"]: warning["message"] for warning in self.read()["warnings"]}

    @property
    def is_ticked(self):
        run = self.read()
        goals = self.rig.server.stored()["missions"][run["missionId"]]["mini_goals"]
        return next(goal["status"] == "done" for goal in goals if goal["id"] == run["goalId"])

    def page(self, **query):
        return self.rig.server.operator.get(f"/agents/{self.rig.agent}/runs/{self.id}", params=query).text

    def file(self, path):
        return self.rig.server.operator.get(f"/__hermes_runs/{self.id}/file", params={"path": path})

    def must(self, action, **body):
        response = self.post(action, **body)
        assert response.status_code == 200, response.text
        return response.json()["run"]

    def read(self):
        return self.rig.server.operator.get(f"/__hermes_runs/{self.id}").json()["run"]

    def post(self, action, **body):
        return self.rig.server.operator.post(f"/__hermes_runs/{self.id}/{action}", json=body)

    def reaches(self, state):
        """The run when it is next in a state other than running, which must be this one."""
        found = wait_until(lambda: (run := self.read())["state"] != "running" and run, timeout=120)
        assert found["state"] == state, found
        if state == "accepted":
            # Its hidden folder is cleared away just after the state is stored, and its copy after that.
            wait_until(lambda: self.read()["copy"] is None)
        return found

    def leaves(self, state):
        wait_until(lambda: self.read()["state"] != state, timeout=60)
        return self
