"""Requests in the forms of several versions of Hermes, some of which no installable one sends."""

import pytest

from agents.events import Notice, Withdrawn
from agents.hermes import dialect
from agents.hermes.gateway import SERVER_REQUEST


class RecordingGateway:
    def __init__(self):
        self.sent = []

    def reply(self, request_id, **outcome):
        self.sent.append((request_id, outcome))

    def tell_in_session(self, method, **params):
        self.sent.append((method, params))


@pytest.fixture
def gateway():
    return RecordingGateway()


@pytest.fixture
def requests(gateway):
    return dialect.Requests(gateway)


def ask(requests, method, **params):
    return list(requests.read(SERVER_REQUEST, {"id": "srq-1", "method": method, "params": params}))


def test_questions_that_come_together_are_answered_together(gateway, requests):
    birds = {"qid": "a", "question": "Which birds?", "choices": ["Coots", "Swans"], "multi_select": True}
    first, second = ask(requests, "clarify", questions=[birds, {"qid": "b", "question": "When?"}])

    second.respond(())
    assert gateway.sent == []
    first.respond(("Coots", "Swans"))

    assert gateway.sent == [("srq-1", {"result": {"answers": {"a": '["Coots", "Swans"]', "b": None}}})]


def test_question_on_its_own_gets_an_answer_on_its_own(gateway, requests):
    (question,) = ask(requests, "clarify", question="When?")

    question.respond(("Monday",))

    assert gateway.sent == [("srq-1", {"result": {"answer": "Monday"}})]


@pytest.mark.parametrize(("method", "params"), [("vault.code", {}), ("clarify", {"questions": [{"text": "When?"}]})])
def test_request_that_is_not_understood_is_declined_and_shown(gateway, requests, method, params):
    (notice,) = ask(requests, method, **params)

    assert f"does not understand ({method})" in notice.message
    assert gateway.sent[0][1]["error"]["code"] == dialect.METHOD_NOT_FOUND


def test_unknown_request_of_the_older_form_is_declined_too(gateway, requests):
    (notice,) = requests.read("terminal.read.request", {"request_id": "7"})

    assert isinstance(notice, Notice)
    assert gateway.sent == [("terminal.read.respond", {"request_id": "7"})]


def test_secret_is_given_as_empty(gateway, requests):
    (notice,) = ask(requests, "secret", env_var="BIRD_KEY")

    assert "BIRD_KEY" in notice.message
    assert gateway.sent == [("srq-1", {"result": {"value": ""}})]


def test_cancelled_request_is_withdrawn(requests):
    (approval,) = ask(requests, "approval", command="rm -r nest")

    assert list(requests.read("request.cancel", {"id": "srq-1"})) == [Withdrawn(approval.id)]


def test_older_approvals_are_answered_in_the_order_of_asking(gateway, requests):
    first, second = (next(requests.read("approval.request", {"command": word})) for word in ("one", "two"))

    second.respond(True)
    first.respond(False)

    assert [params["choice"] for _, params in gateway.sent] == ["deny", "once"]
