import json
import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from core import live
from inbox.notifications import notifier
from tests.support.autopilot import Piloted
from tests.support.http import refusal
from tests.support.model import Step
from tests.support.plans import make_goal, make_plan
from tests.support.runs import Run
from tests.support.server import wait_until

SECRET = "s3cret-topic"


class Phone(ThreadingHTTPServer):
    """Takes what Apprise sends to a `json://` URL."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.server.messages.append(json.loads(self.rfile.read(int(self.headers["Content-Length"])))["message"])
            self.server.may_answer.wait(60)
            self.send_response(self.server.status)
            self.end_headers()

        def log_message(self, *args):
            pass

    def __init__(self):
        super().__init__(("127.0.0.1", 0), self.Handler)
        self.messages, self.status, self.may_answer = [], 200, threading.Event()
        self.url = f"json://127.0.0.1:{self.server_port}/{SECRET}"
        self.may_answer.set()
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def hears(self, words):
        wait_until(lambda: any(words in line for line in self.lines))

    @property
    def lines(self):
        return [line for message in self.messages for line in message.splitlines()]


@pytest.fixture
def phone(monkeypatch):
    monkeypatch.setattr(notifier, "GATHER_SECONDS", 0.05)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with Phone() as server:
        yield server
        server.may_answer.set()
        server.shutdown()


def send_to(app, *urls):
    return app.operator.post("/__notifications", json={"urls": urls})


def test_each_need_is_sent_once_with_its_title_and_nothing_else(memory_rig, phone):
    send_to(memory_rig.server, phone.url).raise_for_status()
    memory_rig.model.says(Step(shell="rm -f payroll.csv"), "I found the payroll.")

    run = Run.start(memory_rig, yolo=False)
    phone.hears("Approval")
    run.must("answer", requestId=run.read()["requests"][0]["requestId"], allow=True)
    phone.hears("review")
    run.must("accept")
    phone.hears("Your goal")

    assert phone.lines == ["Approval: Finish step 1", "Run to review: Finish step 1", "Your goal: Finish step 2"]


def test_what_arrives_together_goes_as_one_message(memory_rig, phone):
    send_to(memory_rig.server, phone.url)
    goals = [make_goal(2, after=[], title="Buy <b>clay</b>"), make_goal(4, due="2020-01-01")]

    memory_rig.server.post("create", make_plan(mini_goals=goals)).raise_for_status()

    phone.hears("clay")
    assert [message.splitlines() for message in phone.messages] == [
        ["Due: Finish step 4", "Your goal: Buy <b>clay</b>"]
    ]


def test_it_says_once_that_autopilot_has_nothing_left_to_do(memory_rig, phone):
    send_to(memory_rig.server, phone.url)
    mission = Piloted(memory_rig, {1: [], 2: [1], 3: [1]}, goal3={"actor": "human"}).start()
    phone.hears("nothing left")

    mission.reaches(1, "review").must("accept")

    phone.hears("Your goal")
    assert sum("nothing left" in line for line in phone.lines) == 1


def test_what_waited_before_the_first_address_is_not_sent(memory_rig, phone):
    run = Run.reviewed(memory_rig, "touch a")
    send_to(memory_rig.server, phone.url)

    run.must("accept")

    phone.hears("Your goal")
    assert len(phone.lines) == 1


def test_a_service_that_hangs_holds_up_no_run_and_its_failure_is_shown(memory_rig, phone):
    send_to(memory_rig.server, phone.url)
    phone.may_answer.clear()
    phone.status = 500
    mission = Piloted(memory_rig).start(workAhead=False)
    phone.hears("review")

    mission.reaches(1, "review").must("accept")
    mission.reaches(2, "review")

    phone.may_answer.set()
    wait_until(lambda: "did not take the message" in memory_rig.server.operator.get("/agents/hermes/today").text)


def test_message_that_fails_is_sent_again_to_that_service_alone(memory_rig, phone, monkeypatch):
    monkeypatch.setattr(notifier, "SHORTEST_WAIT", timedelta(seconds=0.05))
    with Phone() as offline:
        offline.status = 500
        send_to(memory_rig.server, phone.url, offline.url)
        Run.start(memory_rig)
        wait_until(lambda: len(offline.messages) >= 2)

        offline.status = 200

        wait_until(lambda: all(one["ok"] for one in destinations_of(memory_rig.server)))
        offline.shutdown()
    assert len(phone.messages) == 1
    assert set(offline.messages) == set(phone.messages)
    assert memory_rig.server.sql("SELECT DISTINCT owed FROM inbox_destination") == [("[]",)]


def test_message_that_failed_is_dropped_once_it_is_no_longer_true(memory_rig, phone, monkeypatch):
    def owed():
        return memory_rig.server.sql("SELECT owed FROM inbox_destination") != [("[]",)]

    phone.status = 500
    send_to(memory_rig.server, phone.url)
    run = Run.start(memory_rig)
    wait_until(owed)
    run.must("stop")

    monkeypatch.setattr(notifier, "SHORTEST_WAIT", timedelta(0))
    live.changes.ring()

    wait_until(lambda: not owed())
    assert len(phone.messages) == 1


def destinations_of(server):
    return server.operator.get("/__notifications").json()["destinations"]


def test_trial_says_whether_each_took_it_and_no_url_is_ever_shown(app, phone, caplog):
    caplog.set_level("DEBUG")
    with Phone() as broken:
        broken.status = 403
        added = send_to(app, phone.url, broken.url)
        trial = app.operator.post("/__notifications/test")
        broken.shutdown()

    assert [one["ok"] for one in trial.json()["destinations"]] == [True, False]
    assert len(phone.messages) == 1
    pages = [app.operator.get(path) for path in ("/__notifications", "/agents/hermes/today", "/__hermes_activity")]
    assert not any(SECRET in text for text in (caplog.text, *(one.text for one in (added, trial, *pages))))


@pytest.mark.parametrize("urls", [[f"nonesuch://{SECRET}"], [SECRET], [f"json://127.0.0.1/{n}" for n in range(6)]])
def test_bad_addresses_are_refused_and_the_old_ones_stay(app, phone, urls):
    send_to(app, phone.url)

    response = send_to(app, *urls)

    assert refusal(response) == (400, "invalid_payload")
    assert SECRET not in response.text
    assert len(app.operator.get("/__notifications").json()["destinations"]) == 1


def test_an_agent_cannot_add_one_and_without_one_nothing_is_sent(app, phone):
    assert app.agent.post("/__notifications", json={"urls": [phone.url]}).status_code == 403
    assert refusal(app.operator.post("/__notifications/test")) == (409, "wrong_state")
