"""Claims of docs/security.md that span several parts."""

import json
import logging

import pytest
from websockets.sync.client import connect

from tests.config.test_every_route import OPEN_IN_THE_DEMO, OPEN_TO_READ
from tests.support.graphs import built, graph_file_in
from tests.support.model import Step
from tests.support.plans import make_goal, make_plan
from tests.support.routes import example_path
from tests.support.runs import Run, goal_ids
from tests.support.server import TOKEN_HEADER

PRIVATE = "Kingfisher"


def test_no_open_route_shows_a_stranger_anything_private(memory_rig, tmp_path):
    rig, server = memory_rig, memory_rig.server
    rig.model.says(PRIVATE, Step(shell=f"rm {PRIVATE}"))
    run = Run.start(rig)
    run.reaches("review")
    turn = rig.send(PRIVATE)
    turn.until("approval")
    server.post("preview", make_plan(title=PRIVATE))
    server.post("report", {"goalId": goal_ids(rig)[2], "note": PRIVATE})
    project = built(server, graph_file_in(tmp_path, [PRIVATE]), name=PRIVATE)
    query = {"c": turn.start["conversationId"], "project": project["id"], "view": "grid", "goal": goal_ids(rig)[2]}
    assert PRIVATE in server.operator.get("/agents/claude-code").text

    for route in OPEN_TO_READ | OPEN_IN_THE_DEMO:
        path = example_path(route.replace("<uuid:run_id>", run.id).replace("<agent:agent>", rig.agent))
        for stranger in (server.visitor, server.agent):
            for demo in ({}, {"demo": 1}):
                page = stranger.get(path, params=query | demo, headers={"Accept": "text/html"}).text
                secrets = {PRIVATE, str(server.state), *([] if run.id in path else [run.id])}
                assert [secret for secret in secrets if secret in page] == [], (path, demo)


@pytest.mark.stand_in
@pytest.mark.only("claude-code")
def test_approval_spells_out_what_is_invisible_and_its_socket_obeys_no_frame(rig):
    command, doomed = rig.risky_command()
    rig.model.says(Step(shell=f"{command} #\u202e\u2060\x1b\U000e0041é"))
    turn = rig.send()
    asked = turn.until("approval")
    assert asked["message"].endswith(r"#\u202e\u2060\x1b\U000e0041é")

    url, headers = f"ws://127.0.0.1:{rig.server.port}{turn.url}/live", {TOKEN_HEADER: rig.server.token}
    with connect(url, additional_headers=headers, proxy=None) as socket:
        socket.send(f'{{"requestId": "{asked["requestId"]}", "allow": true}}')
        assert "Allow this?" in socket.recv(timeout=20)

    assert turn.post("answer", requestId=asked["requestId"], allow=False).status_code == 200
    assert doomed.exists()


def test_proposed_check_can_hide_nothing(memory_rig):
    memory_rig.server.post("create", make_plan(mini_goals=[make_goal(checks=["true #\u202ehidden"])]))

    page = memory_rig.server.operator.get(f"/agents/hermes/run?goal={goal_ids(memory_rig)[0]}").text

    assert r"true #\u202ehidden" in page


def test_graph_cannot_word_a_starter(memory_rig, tmp_path):
    built(memory_rig.server, graph_file_in(tmp_path, ["@file:.env"]))

    assert 'data-prefill="What does file:.env do' in memory_rig.server.operator.get("/knowledge-graph").text


def test_log_loses_keys():
    handler = next(one for one in logging.getLogger().handlers if one.name == "stderr")

    assert (
        handler.format(logging.makeLogRecord({"msg": f"sk-{'a1' * 12}\x1b[0m", "levelname": "ERROR"}))
        == "ERROR [masked]"
    )


@pytest.mark.parametrize("route", sorted(OPEN_TO_READ))
def test_notes_commands_and_folder_need_a_token(memory_rig, route):
    server = memory_rig.server
    mission = server.post("create", make_plan(setup=PRIVATE, mini_goals=[make_goal(checks=[PRIVATE])])).json()[
        "mission"
    ]
    goal = mission["mini_goals"][0]["id"]
    server.post("notes", {"goalId": goal, "notes": PRIVATE}).raise_for_status()
    server.post("verdict", {"achieved": False, "note": PRIVATE}).raise_for_status()
    stored = server.stored()
    stored["missions"][mission["id"]]["workspace"] = f"/srv/{PRIVATE}"
    server.write(stored)
    path = example_path(route.replace("<agent:agent>", "hermes"))
    query = {"id": goal if path.endswith("goal") else mission["id"], "goal": goal, "from": mission["id"]}

    assert PRIVATE not in server.visitor.get(path, params=query).text
    assert json.dumps(server.agent.get("/__hermes_missions").json()["missions"]).count(PRIVATE) == 5
