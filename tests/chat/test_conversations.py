"""Conversations as Hermes keeps them, with those that it had elsewhere."""

import pytest


def listed(rig, **query):
    return [one["id"] for one in rig.server.operator.get("/__hermes_sessions", params=query).json()["sessions"]]


@pytest.mark.only("hermes")
def test_conversation_from_a_terminal_is_listed_and_goes_back_and_forth(rig):
    rig.model.says("Terminal one.", "Page one.", "Terminal two.", "Page two.")
    session_id = rig.hermes_in_a_terminal("--query=Moorhens nest here")
    assert listed(rig, q="moorhens") == [session_id]
    assert session_id in rig.server.operator.get("/agents/hermes/sessions?q=moorhens").text

    rig.chat("From the page", sessionId=session_id)
    rig.hermes_in_a_terminal("--resume", session_id, "--query=Coots too")
    rig.chat("From the page again", sessionId=session_id)

    assert all(said in rig.model.asked[-1].text for said in ("Moorhens", "Page one.", "Coots too"))
    assert listed(rig).count(session_id) == 1
    page = rig.server.operator.get("/agents/hermes/chat", params={"c": session_id}).text
    assert all(said in page for said in ("Terminal one.", "Page one.", "Page two."))


@pytest.mark.only("hermes")
def test_clear_makes_hermes_forget_and_keeps_our_record(rig):
    session_id = rig.chat("Remember the heron").session_id

    cleared = rig.chat("/clear", sessionId=session_id)
    rig.chat("What now?", sessionId=cleared.session_id)

    assert [asked.text for asked in rig.model.asked] == ["Remember the heron", "What now?"]
    messages = rig.server.operator.get("/__hermes_session", params={"id": session_id}).json()["messages"]
    assert [one["content"] for one in messages if one["role"] == "user"] == [
        "Remember the heron",
        "/clear",
        "What now?",
    ]
