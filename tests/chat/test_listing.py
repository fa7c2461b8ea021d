"""The list of conversations."""

import pytest

from tests.support.http import refusal


@pytest.fixture
def rig(memory_rig):
    return memory_rig


def listed(rig, **query):
    return [one["id"] for one in rig.server.operator.get("/__hermes_sessions", params=query).json()["sessions"]]


def test_list_is_searched_by_what_was_said_and_shows_in_the_admin(rig):
    rig.model.says("About kingfishers.", "About otters.")
    first, second = (rig.chat(prompt).session_id for prompt in ("Birds?", "Mammals?"))

    assert listed(rig, agent=rig.agent)[:2] == [second, first]
    assert listed(rig, q="KINGFISHER") == [first]
    assert listed(rig, q="%") == []
    for table in ("conversation", "turn"):
        assert "Mammals?" in rig.server.operator.get(f"/admin/chat/{table}/").text


def test_deleted_conversation_is_gone(rig):
    session_id = rig.chat().session_id

    assert rig.server.operator.post("/__hermes_session/delete", json={"id": session_id}).json() == {"ok": True}

    assert session_id not in listed(rig)
    assert refusal(rig.server.operator.post("/__hermes_session/delete", json={"id": session_id})) == (404, "not_found")
