"""The list of conversations."""

import pytest

from tests.support.http import refusal


def listed(memory_rig, **query):
    return [one["id"] for one in memory_rig.server.operator.get("/__hermes_sessions", params=query).json()["sessions"]]


def test_list_is_searched_by_what_was_said_and_shows_in_the_admin(memory_rig):
    memory_rig.model.says("About kingfishers.", "About otters.")
    first, second = (memory_rig.chat(prompt).session_id for prompt in ("Birds?", "Mammals?"))

    assert listed(memory_rig, agent=memory_rig.agent)[:2] == [second, first]
    assert listed(memory_rig, q="KINGFISHER") == [first]
    assert listed(memory_rig, q="%") == []
    for table in ("conversation", "turn"):
        assert "Mammals?" in memory_rig.server.operator.get(f"/admin/chat/{table}/").text


@pytest.mark.parametrize("search", ["über", "ÜBER", "где", "(где?"])
def test_search_ignores_letter_case_in_any_script(memory_rig, search):
    memory_rig.model.says("Fine.", "Über Reiher (Где?)", "Fine.")
    asked, answered, _ = (memory_rig.chat(prompt).session_id for prompt in ("Über (Где?)", "Birds?", "Other"))

    assert listed(memory_rig, q=search) == [answered, asked]


def test_deleted_conversation_is_gone(memory_rig):
    session_id = memory_rig.chat().session_id

    assert memory_rig.server.operator.post("/__hermes_session/delete", json={"id": session_id}).json() == {"ok": True}

    assert session_id not in listed(memory_rig)
    assert refusal(memory_rig.server.operator.post("/__hermes_session/delete", json={"id": session_id})) == (
        404,
        "not_found",
    )
