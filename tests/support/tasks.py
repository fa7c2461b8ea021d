from dataclasses import dataclass

from tests.support.rig import Rig
from tests.support.runs import Run
from tests.support.server import wait_until

LETTER = "Write a letter to thank the donors"


def request_task(rig, **fields):
    body = {"text": LETTER, "agent": rig.agent, "workspace": str(rig.workspace), **fields}
    return rig.server.operator.post("/__tasks", json=body)


def attach(server, name, content=b"Ada,40\n"):
    stored = server.operator.post("/__hermes_plannings/attachments", params={"name": name}, content=content)
    return stored.json()["id"]


@dataclass
class Task:
    rig: Rig
    id: str

    @classmethod
    def make(cls, rig, **fields):
        response = request_task(rig, **fields)
        assert response.status_code == 201, response.text
        return cls(rig, response.json()["task"]["id"])

    @property
    def run(self):
        """Its latest, once it has one."""
        return Run(self.rig, wait_until(lambda: self.read()["runId"], timeout=60))

    @property
    def runs(self):
        runs = self.rig.server.operator.get("/__hermes_runs").json()["runs"]
        return [run for run in runs if run["taskId"] == self.id]

    def read(self):
        return next(one for one in self.rig.server.operator.get("/__tasks").json()["tasks"] if one["id"] == self.id)

    def post(self, action):
        return self.rig.server.operator.post(f"/__tasks/{self.id}/{action}")

    def delete(self):
        return self.rig.server.operator.delete(f"/__tasks/{self.id}")
