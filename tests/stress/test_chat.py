import psutil
import pytest

from tests.support.model import Step

pytestmark = [pytest.mark.stand_in, pytest.mark.only("hermes")]


def test_long_conversation_keeps_every_turn_in_bounded_memory(own_rig, size):
    rig, turns = own_rig(), size(80, 2000)
    server, process = rig.server, psutil.Process(rig.server.process.pid)
    session_id = rig.chat("Turn 0").session_id
    for number in range(1, turns):
        if number == 40:
            warm = process.memory_info().rss
        rig.model.log.clear()
        rig.chat(f"Turn {number}", sessionId=session_id)

    assert process.memory_info().rss - warm < 15 * 2**20
    page = server.operator.get("/agents/hermes/chat", params={"c": session_id}).text
    assert f"Turn {turns - 1}<" in page
    assert len(page) < 100_000
    messages = server.operator.get("/__hermes_session", params={"id": session_id}).json()["messages"]
    assert [one["content"] for one in messages[::2]] == [f"Turn {number}" for number in range(turns)]


def test_huge_tool_output_is_cut(rig):
    rig.model.says(*[Step(shell="yes | head -c 3000000")] * 3, "Finished.")

    turn = rig.chat(yolo=True)

    assert max(len(str(event.data)) for event in turn.events) < 10_000
