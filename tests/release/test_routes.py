"""A program that calls a release's routes or MCP tools still finds them."""

import json
from uuid import UUID

import pytest
from websockets.sync.client import connect

from tests.release import fact_file, interface
from tests.release.compatibility import broken_promises
from tests.support.plans import make_plan
from tests.support.server import TOKEN_HEADER


def test_api_keeps_every_route_and_field(release, untouched):
    assert broken_promises(fact_file.read(release / "api.txt"), interface.api(untouched.server)) == []


def test_every_route_is_served_as_well_as_described(release, in_use):
    def is_unserved(method, path):
        unknown_id = 0 if path.startswith("/__notifications") else UUID(int=0)
        answer = in_use.server.operator.request(method, path.format(id=unknown_id), json={})
        return answer.status_code == 405 or answer.text == no_such_route

    # An unknown id is a 404 too, so only the words tell it from an unknown route.
    no_such_route = in_use.server.operator.get("/__no_such_route").text
    assert is_unserved("GET", "/__nor_this_one")
    routes = [part.split()[:2] for part in fact_file.read(release / "api.txt") if part.endswith(" takes")]

    assert [route for route in routes if is_unserved(*route)] == []


def test_mcp_keeps_every_tool_and_argument(release, untouched):
    assert broken_promises(fact_file.read(release / "mcp.txt"), interface.mcp_tools(untouched.server)) == []


def socket_at(server, path):
    headers = {TOKEN_HEADER: server.token}
    return connect(f"ws://127.0.0.1:{server.port}{path}", additional_headers=headers, proxy=None)


def test_live_socket_tells_of_a_change(in_use):
    with socket_at(in_use.server, "/__live") as socket:
        in_use.server.post("preview", make_plan()).raise_for_status()

        assert socket.recv(timeout=20) == "changed"


def test_turn_socket_sends_the_turn(untouched):
    with socket_at(untouched.server, f"/__hermes_chat/turns/{untouched.ids['hermes_turn']}/live") as socket:
        assert "It is a heron" in socket.recv(timeout=20)


@pytest.mark.parametrize("slug", ["hermes", "claude-code"])
def test_paste_address_takes_a_plan(in_use, slug):
    answer = in_use.server.operator.post(f"/agents/{slug}/paste", data={"text": json.dumps(make_plan())})

    assert answer.headers["HX-Redirect"].startswith(f"/agents/{slug}/drafts/")
