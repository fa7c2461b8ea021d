"""The description is complete, and true to the server's real answers."""

import re
from dataclasses import replace
from datetime import UTC, datetime

import pytest
import schemathesis
from drf_spectacular.drainage import GENERATOR_STATS

from chat.api.outputs import EVENTS
from config.openapi.views import description
from missions.api.outputs import MissionOutput
from missions.document import Actor, Goal, Measure, Mission, Verdict
from tests.support.graphs import built, graph_file_in, settled
from tests.support.images import PNG
from tests.support.model import Step
from tests.support.planning import QUESTIONS, Planning
from tests.support.plans import make_plan
from tests.support.routes import example_path, http_routes
from tests.support.runs import Run, goal_ids


def test_every_route_and_method_is_described(server):
    described = server.visitor.get("/__openapi.json").json()["paths"]
    routes = {re.sub(r"<\w+:(\w+)>", r"{\1}", route): route for route in http_routes() if route.startswith("/__")}

    assert set(described) == set(routes)
    for route, methods in described.items():
        allowed = server.operator.put(example_path(routes[route]))
        assert set(allowed.headers["allow"].lower().split(", ")) - {"head"} == set(methods)


def test_no_two_shapes_share_a_name(capsys):
    GENERATOR_STATS.reset()
    description.cache_clear()

    description()

    assert [line for line in capsys.readouterr().err.splitlines() if "identical names" in line] == []


def test_a_mission_with_every_option_has_just_the_fields_that_are_described():
    now = datetime(2030, 1, 2, tzinfo=UTC)
    goal = Goal("g", 1, "Draft", Actor.AGENT, checks=("true",), done=True, done_at=now, notes="Kept")
    goal = replace(
        goal, after=(), due=now.date(), deliverables=("a",), attended=True, check_labels={"true": "It is so"}
    )
    goal = replace(goal, not_before=now.date())
    mission = Mission("m", "Guide", "", (goal,), verdict=Verdict(True, "", now, now), workspace="/guide", setup="make")
    mission = replace(
        mission, measure=Measure("seats", 12), facts="Known", in_progress=True, branch="guide", app="serve"
    )
    output = MissionOutput(mission)

    assert set(output.data) == set(output.fields)
    assert set(output.data["verdict"]) == set(output.fields["verdict"].fields)
    assert set(output.data["mini_goals"][0]) == set(output.fields["mini_goals"].child.fields)


@pytest.mark.stand_in
@pytest.mark.only("claude-code")
def test_streamed_events_are_as_described(rig):
    rig.model.says(Step(shell="echo hello"), "Done.")

    events = rig.chat(yolo=True).events

    assert {event.name for event in events} == {"info", "chunk", "done"}
    assert [EVENTS[event.name](event.data).data for event in events] == [event.data for event in events]


@pytest.mark.stand_in
@pytest.mark.only("claude-code")
def test_a_record_of_an_unknown_agent_answers_with_its_name(own_rig):
    rig = own_rig()
    rig.model.says(QUESTIONS, "Done.", "Hello.")
    planning = Planning.start(rig)
    planning.settled()
    run = Run.start(rig)
    run.reaches("review")
    session_id = rig.chat().session_id
    for table in ("missions_planning", "missions_run", "chat_conversation"):
        rig.server.sql(f"UPDATE {table} SET agent = 'retired'")
    rig.server.sql("UPDATE chat_conversation SET adopted = 1")

    assert planning.settled()["agent"] == "retired"
    assert run.read()["agent"] == "retired"
    assert rig.server.operator.get("/__hermes_session", params={"id": session_id}).status_code == 200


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
    run.post("answer", requestId=run.reaches("needs_you")["requests"][0]["requestId"], allow=True, always=True)
    run.reaches("review")
    run.post("accept")
    terms = {"workspace": str(rig.workspace), "agent": rig.agent}
    server.operator.post("/__hermes_autopilot", json={**terms, "goals": [{"goalId": goal_ids(rig)[2]}]})
    server.operator.post("/__notifications", json={"urls": [f"json://127.0.0.1:{server.port}"]})
    server.post("notes", {"goalId": goal_ids(rig)[0], "notes": "Kept"})
    server.post("verdict", {"achieved": True})
    server.post("edit", server.operator.get("/__hermes_missions/edit").json())
    server.operator.post("/__folders", json={"path": str(tmp_path / "new")})
    server.operator.post("/__hermes_image_upload", content=PNG)
    server.operator.get("/__hermes_session", params={"id": rig.chat().session_id})
    project = built(server, graph_file_in(tmp_path))
    settled(server, server.operator.post(f"/__graphs/{project['id']}/rebuild").json()["project"])
    for route in (
        "graphs",
        "hermes_runs",
        "hermes_rules",
        "hermes_sessions",
        "hermes_status",
        "hermes_missions/backups",
    ):
        server.operator.get(f"/__{route}")

    assert len(checked) >= 20
