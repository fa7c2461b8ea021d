"""The description is complete, and true to the server's real answers."""

import re
import subprocess
import sys

import pytest
import schemathesis

from tests.support.graphs import built, graph_file_in, settled
from tests.support.images import PNG
from tests.support.model import Step
from tests.support.planning import QUESTIONS, Planning
from tests.support.plans import make_plan
from tests.support.routes import http_routes
from tests.support.runs import Run, goal_ids
from tests.support.server import TOKEN_HEADER

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def test_every_route_and_method_is_described(server):
    described = server.visitor.get("/__openapi.json").json()["paths"]
    routes = {re.sub(r"<\w+:(\w+)>", r"{\1}", route) for route in http_routes() if route.startswith("/__")}

    assert set(described) == routes
    for route, methods in described.items():
        allowed = server.operator.put(re.sub(r"\{\w+\}", "00000000-0000-0000-0000-000000000000", route))
        assert set(allowed.headers["allow"].lower().split(", ")) - {"head", "options"} == set(methods)


def test_seeded_fuzzing_finds_no_fault_and_no_mismatch(own_server, tmp_path):
    # With no agent and no graphify, no made-up command can run and no made-up folder is read.
    server = own_server(env={"MISSION_CONTROL_GRAPHIFY_BIN": str(tmp_path / "absent")})
    server.use_sample("older-dashboard")
    server.start()
    # A missing agent is a 503 by contract.
    (tmp_path / "schemathesis.toml").write_text(
        '[checks.not_a_server_error]\nexpected-statuses = ["2xx", "4xx", "503"]'
    )
    options = ["--seed", "1", "--max-examples", "15", "--phases", "coverage,fuzzing", "--checks", CHECKS]
    command = ["run", f"{server.url}/__openapi.json", "-H", f"{TOKEN_HEADER}: {server.token}", *options]

    with server.logging_no_fault():
        fuzzed = subprocess.run(
            [sys.executable, "-m", "schemathesis.cli", *command], cwd=tmp_path, env={}, capture_output=True, text=True
        )

    assert fuzzed.returncode == 0, fuzzed.stdout[-6000:]
    assert re.search(r"\d{3,} generated", fuzzed.stdout), fuzzed.stdout


@pytest.mark.stand_in
@pytest.mark.only("claude-code")
def test_answers_that_need_an_agent_or_a_real_id_match_too(own_rig, tmp_path):
    rig = own_rig()
    server, checked = rig.server, set()
    schema = schemathesis.openapi.from_dict(server.visitor.get("/__openapi.json").json())

    def validate(response):
        operation = schema.find_operation_by_path(response.request.method, response.request.url.path)
        if "json" in response.headers["content-type"]:
            response.read()
            assert response.is_success, response.text
            operation.validate_response(response)
            checked.add(operation.label)

    server.operator.event_hooks["response"] = [validate]
    rig.model.says(QUESTIONS, make_plan(), Step(shell="rm -r x"), "Done.")
    planning = Planning.start(rig)
    planning.settled()
    planning.post("write")
    server.operator.get("/__hermes_missions/drafts")
    server.post("commit", {"draft_id": planning.settled()["draft_id"]})
    run = Run.start(rig, yolo=False, checks=["touch made"])
    run.post("answer", requestId=run.reaches("needs_you")["requests"][0]["requestId"], allow=True)
    run.reaches("review")
    run.post("accept")
    server.post("notes", {"goalId": goal_ids(rig)[0], "notes": "Kept"})
    server.post("verdict", {"achieved": True})
    server.post("edit", server.operator.get("/__hermes_missions/edit").json())
    server.operator.post("/__hermes_image_upload", content=PNG)
    server.operator.get("/__hermes_session", params={"id": rig.chat().session_id})
    project = built(server, graph_file_in(tmp_path))
    settled(server, server.operator.post(f"/__graphs/{project['id']}/rebuild").json()["project"])
    for route in ("graphs", "hermes_runs", "hermes_sessions", "hermes_status", "hermes_missions/backups"):
        server.operator.get(f"/__{route}")

    assert len(checked) >= 20
