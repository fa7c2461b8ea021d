from uuid import uuid4

import pytest

from tests.support.http import refusal
from tests.support.images import PNG

BAD_FIELDS = [
    ("prompt", {"prompt": ""}),
    ("prompt", {"prompt": " \n"}),
    ("prompt", {"prompt": ["MARK"]}),
    ("prompt", {"prompt": "M" * 100_001}),
    ("prompt", {"prompt": "MARK\0"}),
    ("agent", {"agent": "MARK"}),
    ("sessionId", {"sessionId": "--MARK"}),
    ("sessionId", {"sessionId": "../MARK"}),
    ("sessionId", {"sessionId": "MARK\n"}),
    ("sessionId", {"sessionId": "M" * 129}),
    ("model", {"model": "MARK --global"}),
    ("model", {"model": "-MARK"}),
    ("model", {"provider": "moa"}),
    ("provider", {"provider": "MARK;id"}),
    ("provider", {"provider": "MARK", "agent": "claude-code"}),
    ("toolsets", {"toolsets": ",MARK"}),
    ("toolsets", {"toolsets": "MARK", "agent": "claude-code"}),
    ("yolo", {"yolo": "true"}),
    ("graph", {"graph": 1}),
    ("detach", {"detach": "MARK"}),
    ("workspace", {"workspace": "/nowhere/MARK"}),
    ("workspace", {"workspace": "/etc/passwd"}),
    ("workspace", {"workspace": "."}),
    ("images.0", {"images": ["/etc/MARK"]}),
    ("images", {"images": "MARK"}),
]


@pytest.mark.parametrize(("field", "body"), BAD_FIELDS, ids=lambda value: str(value)[:30])
def test_bad_field_is_named_not_echoed_and_starts_nothing(memory_rig, field, body):
    answer = memory_rig.server.operator.post("/__hermes_chat", json={"prompt": "Hello", **body})

    assert refusal(answer) == (400, "invalid_payload")
    assert list(answer.json()["fields"]) == [field]
    assert "MARK" not in answer.text
    assert memory_rig.server.sql("SELECT * FROM chat_conversation") == []


@pytest.mark.parametrize("body", [b"", b"[1]", b"{", b"\xff", b"[" * 100_000], ids=lambda body: str(body[:4]))
def test_body_that_is_no_object_is_refused(memory_rig, body):
    assert refusal(memory_rig.server.operator.post("/__hermes_chat", content=body)) == (400, "invalid_payload")


def test_wrong_method_and_unknown_ids(memory_rig):
    client, turn = memory_rig.server.operator, f"/__hermes_chat/turns/{uuid4()}"

    assert refusal(client.get("/__hermes_chat")) == (405, "method_not_allowed")
    assert refusal(client.get(f"{turn}/events")) == (404, "not_found")
    assert refusal(client.post(f"{turn}/stop")) == (404, "not_found")
    assert refusal(client.post(f"{turn}/answer", json={"requestId": "1", "allow": True})) == (404, "not_found")
    assert refusal(client.get("/__hermes_session?id=unknown")) == (404, "not_found")


def test_conversation_cannot_change_agent(memory_rig):
    body = {"prompt": "Hello", "sessionId": memory_rig.chat().session_id, "agent": "claude-code"}

    assert refusal(memory_rig.server.operator.post("/__hermes_chat", json=body)) == (400, "invalid_payload")


def test_image_is_judged_by_its_content(server):
    """It needs the real server, which applies the limit on size while it receives the body."""

    def upload(content):
        return server.operator.post("/__hermes_image_upload", content=content, headers={"Content-Type": "image/png"})

    assert refusal(upload(b"<svg onload='alert(1)'/>")) == (400, "invalid_payload")
    assert refusal(upload(b"")) == (400, "invalid_payload")
    assert refusal(upload(PNG + bytes(8 * 2**20))) == (413, "too_large")
    large = PNG + bytes(7 * 2**20)
    assert server.operator.get(f"/__hermes_image/{upload(large).json()['id']}").content == large
