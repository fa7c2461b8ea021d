"""`mission-control mcp`, through the SDK's own client."""

import json
from contextlib import contextmanager

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

from tests.support.autopilot import Piloted
from tests.support.plans import SEEDS_TITLE, make_goal, make_plan, seed_goal


class Tools:
    def __init__(self, portal, client):
        self._portal, self._client = portal, client

    def names(self):
        return {tool.name for tool in self._portal.call(self._client.list_tools).tools}

    def text(self, name, *, fails=False, **arguments):
        result = self._portal.call(self._client.call_tool, name, arguments)
        assert result.is_error is fails, result
        return result.content[0].text

    def json(self, name, **arguments):
        return json.loads(self.text(name, **arguments))


@contextmanager
def connected(server):
    program = StdioServerParameters(command=str(server.program), args=["mcp"], env=server.env)
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(program)) as client:
        yield Tools(portal, client)


def test_agent_reads_proposes_and_reports_and_changes_no_mission(seeded):
    before = seeded.file.read_bytes()

    with connected(seeded) as tools:
        assert tools.names() == {
            *("get_mission", "get_next_goal", "get_goal", "get_planning_guide"),
            *("propose_plan", "report_goal"),
        }
        assert tools.json("get_mission")["title"] == SEEDS_TITLE
        assert tools.json("get_next_goal")["goal"]["id"] == seed_goal(2)
        assert tools.json("get_goal", goal=3) == tools.json("get_goal", goal=seed_goal(3))
        assert tools.json("get_goal", goal="3")["brief"].startswith("/goal ")
        guide = tools.text("get_planning_guide")
        assert "propose_plan" in guide
        assert "curl" not in guide
        assert "title_length" in [
            one["code"] for one in tools.json("propose_plan", plan=make_plan(title="Short"))["advice"]
        ]
        refused = tools.text("propose_plan", plan=make_plan(title="", deadline_days=0), fails=True)
        assert "title" in refused
        assert "deadline_days" in refused
        tools.text("report_goal", goal=3, note="The labels are printed")
        tools.text("get_goal", goal=11, fails=True)

    assert seeded.file.read_bytes() == before
    assert seeded.sql("SELECT action, role FROM missions_activity") == [("preview", "agent"), ("report", "agent")]


def test_it_says_when_there_is_no_server_and_finds_each_new_one_without_the_operators_token(own_server):
    server = own_server()

    with connected(server) as tools:
        assert "not running" in tools.text("get_mission", fails=True)
        for _ in range(2):
            server.port = 0
            server.start()
            (server.state / "token").unlink()
            assert tools.json("propose_plan", plan=make_plan())["draft_id"]
            server.stop()
        assert "not running" in tools.text("get_mission", fails=True)


@pytest.mark.stand_in
@pytest.mark.only("claude-code")
def test_it_shows_what_autopilot_waits_for(rig):
    mission = Piloted(rig, goal1={"actor": "human"}).start()

    with connected(rig.server) as tools:
        shown = tools.json("get_mission")["autopilot"]

    assert shown == mission.read()
    assert shown["goals"][0]["reason"] == "Waits for you to do goal 1."


def test_goal_that_waits_for_its_date_is_neither_next_nor_called_done(server):
    server.post("create", make_plan(mini_goals=[make_goal(not_before="2999-01-01")]))

    with connected(server) as tools:
        answer = tools.json("get_next_goal")

    assert answer["goal"] is None
    assert "waits for its not_before date" in answer["message"]
