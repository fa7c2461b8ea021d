from dataclasses import dataclass

from tests.support.server import Server, wait_until

QUESTIONS = "1. What exists today?\n2. What limits you?\n3. Which dates are fixed?\n4. Who else is involved?"


@dataclass
class Planning:
    server: Server
    id: str

    @classmethod
    def start(cls, rig, wish="A canal guide"):
        answer = rig.server.operator.post("/__hermes_plannings", json={"input": wish, "agent": rig.agent})
        return cls(rig.server, answer.json()["planning"]["id"])

    def post(self, action, **body):
        return self.server.operator.post(f"/__hermes_plannings/{self.id}/{action}", json=body)

    def settled(self):
        def read():
            found = self.server.operator.get(f"/__hermes_plannings/{self.id}").json()["planning"]
            return found["state"] in ("waiting", "done") and found

        return wait_until(read, timeout=90)
