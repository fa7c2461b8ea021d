"""What an agent is told about a project."""

import re

import pytest

from tests.support.graphs import built, graph_file_in, workshop_in
from tests.support.http import refusal
from tests.support.planning import QUESTIONS, Planning
from tests.support.plans import make_plan

SUMMARY = "a summary of the knowledge graph"


def test_summary_goes_once_and_findings_go_with_each_question(memory_rig, tmp_path):
    project = built(memory_rig.server, workshop_in(tmp_path))

    first = memory_rig.chat("What is this about?", graphId=project["id"])
    memory_rig.chat("Who uses the Ledger?", sessionId=first.session_id, graphId=project["id"])

    opening, further = memory_rig.model.asked
    assert all(said in opening.last for said in (SUMMARY, "BookingOffice", f"{project['id']}/graph.json"))
    assert further.text.count(SUMMARY) == 1
    assert SUMMARY not in further.last
    assert "NODE Ledger" in further.last
    assert memory_rig.server.token not in further.text
    shown = memory_rig.server.operator.get("/__hermes_session", params={"id": first.session_id}).json()["messages"]
    assert [one["content"] for one in shown[::2]] == ["What is this about?", "Who uses the Ledger?"]


def test_each_turn_is_told_what_is_open_at_the_time(memory_rig, tmp_path):
    project = built(memory_rig.server, graph_file_in(tmp_path))

    first = memory_rig.chat("Explain this", graphId=project["id"], graphNode="n1")
    for opened in ({"graphNode": "n2"}, {"graphCommunity": 0}, {"graphNode": "gone"}):
        memory_rig.chat("And this?", sessionId=first.session_id, **opened)

    told = [re.findall("Open (?:node|community): .*", asked.last) for asked in memory_rig.model.asked]
    assert told == [["Open node: Otter, in canal.py"], ["Open node: Vole, in canal.py"], ["Open community: Heron"], []]
    assert "Heron → calls → it" in memory_rig.model.asked[0].last


def test_summary_is_bounded_and_always_the_same(memory_rig, tmp_path):
    project = built(memory_rig.server, graph_file_in(tmp_path, [f"{n} " + "long " * 500 for n in range(500)]))

    for _ in range(2):
        memory_rig.chat("?", graphId=project["id"])

    one, other = (asked.text for asked in memory_rig.model.asked)
    assert one == other
    assert len(one) < 6000


@pytest.mark.parametrize("graph_id", ["nonesuch", "3f0c1c52-5d0a-4f5e-9f57-0a5b8f1f7a11", 7])
def test_graph_that_is_not_ready_starts_nothing(memory_rig, graph_id):
    response = memory_rig.server.operator.post("/__hermes_chat", json={"prompt": "Hello", "graphId": graph_id})

    assert refusal(response) == (400, "invalid_payload")
    assert memory_rig.model.asked == []


def test_planner_is_told_of_the_project_and_the_mission_takes_its_folder(memory_rig, tmp_path):
    server, source = memory_rig.server, workshop_in(tmp_path)
    memory_rig.model.says(QUESTIONS, make_plan())
    started = server.operator.post(
        "/__hermes_plannings", json={"input": "Refunds", "graphId": built(server, source)["id"]}
    )
    planning = Planning(server, started.json()["planning"]["id"])
    planning.settled()
    planning.post("write")

    mission = server.post("commit", {"draft_id": planning.settled()["draft_id"]}).json()["mission"]

    for_questions, for_plan = memory_rig.model.asked
    assert "PaymentDesk" in for_questions.last
    assert "PaymentDesk" in for_plan.last
    assert mission["workspace"] == str(source)
