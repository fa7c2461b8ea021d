"""No route escapes the gate. A new route fails here until it is private, or is listed below on purpose."""

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.support.http import refusal
from tests.support.routes import example_path, http_routes, socket_routes

OPEN_TO_READ = {
    "/",
    "/agents/<agent:agent>",
    "/agents/<agent:agent>/archive",
    "/agents/<agent:agent>/editor",
    "/agents/<agent:agent>/mission",
    "/agents/<agent:agent>/overview",
    "/knowledge-graph",
    "/__hermes_status",
    "/__hermes_missions",
    "/__hermes_missions/goal",
    "/__live",
    "/__openapi.json",
}
OPEN_IN_THE_DEMO = {
    "/agents/<agent:agent>/branch",
    "/agents/<agent:agent>/chat",
    "/agents/<agent:agent>/ask",
    "/agents/<agent:agent>/autopilot",
    "/agents/<agent:agent>/documents",
    "/agents/<agent:agent>/documents/<slug:key>",
    "/agents/<agent:agent>/mission/editor",
    "/agents/<agent:agent>/personas",
    "/agents/<agent:agent>/personas/editor",
    "/agents/<agent:agent>/run",
    "/agents/<agent:agent>/runs/<uuid:run_id>",
    "/agents/<agent:agent>/today",
    "/agents/<agent:agent>/tasks",
    "/__hermes_missions/calendar",
    "/__hermes_missions/export",
    "/previews/<slug:key>/file",
    "/previews/<slug:key>/frame",
}
OPEN_TO_AGENTS = {"/__hermes_missions/preview", "/__hermes_missions/report"}
UNSAFE_METHODS = ("POST", "PUT", "PATCH", "DELETE")


def test_the_walk_finds_pages_rest_and_the_admin():
    assert {"/unlock", "/__hermes_missions/tick", "/admin/missions/draft/"} | OPEN_TO_READ <= {
        *http_routes(),
        *socket_routes(),
    }


@pytest.mark.parametrize("route", http_routes())
def test_http_route_is_gated(app, route):
    path = example_path(route)
    with_cookie, _ = app.unlocked_client()

    assert refusal(app.operator.get(path, headers={"Host": "example.test"})) == (403, "loopback_only")
    assert refusal(app.operator.get(path, headers={"Origin": "null"})) == (403, "bad_origin")
    for query, open_routes in (("", OPEN_TO_READ), ("?demo=1", OPEN_TO_READ | OPEN_IN_THE_DEMO)):
        for stranger in (app.visitor, app.agent):
            assert (stranger.get(path + query).status_code == 403) is (route not in open_routes)
    for method in UNSAFE_METHODS:
        assert refusal(app.visitor.request(method, path)) == (403, "invalid_token")
        assert refusal(with_cookie.request(method, path)) == (403, "invalid_token")
        assert refusal(app.operator.request(method, f"{path}?demo=1")) == (403, "demo_mode")
        if route not in OPEN_TO_AGENTS:
            assert refusal(app.agent.request(method, path)) == (403, "forbidden_scope")


@pytest.mark.parametrize("route", [route for route in http_routes() if not route.startswith(("/admin", "/^admin"))])
def test_route_refuses_a_method_that_it_does_not_serve(app, route):
    for method in ("PUT", "OPTIONS"):
        response = app.operator.request(method, example_path(route))

        assert refusal(response) == (405, "method_not_allowed")
        assert method not in response.headers["allow"]


def test_admin_mode_off_refuses_every_write(app, settings):
    settings.ADMIN_MODE = False

    for route in http_routes():
        for method in UNSAFE_METHODS:
            assert refusal(app.operator.request(method, example_path(route))) == (403, "admin_disabled")
    assert refusal(app.agent.post("/__hermes_missions/preview")) == (403, "admin_disabled")


@pytest.mark.parametrize("route", socket_routes())
def test_socket_is_gated(shared_server, route):
    url = f"ws://127.0.0.1:{shared_server.port}{example_path(route)}"
    token = {"X-Claude-OS-Token": shared_server.token}
    refused = [{**token, "Origin": "null"}, {**token, "Origin": "http://127.0.0.1:1"}, {**token, "Forwarded": "for=x"}]
    if route not in OPEN_TO_READ:
        refused.append({})

    for headers in refused:
        with pytest.raises(InvalidStatus, match="403"):
            connect(url, additional_headers=headers, proxy=None)
