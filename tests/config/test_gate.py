import socket
from datetime import timedelta

import pytest
from django.utils import timezone
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from config.gate import checks
from core.tokens import agent_token_issue
from tests.support.http import refusal
from tests.support.plans import make_goal, make_plan, seed_goal
from tests.support.server import TOKEN_HEADER

KEY = "sk-ant-api03-Zx81kQpLm2Vw9TtYb4Hn"


def scope(*, peer="127.0.0.1", token=None, path="/__hermes_missions/preview"):
    headers = [(b"host", b"127.0.0.1:8081")] + ([(b"x-claude-os-token", token.encode())] if token else [])
    return {"method": "POST", "path": path, "client": [peer, 1], "headers": headers, "query_string": b""}


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "evil.test", "Origin": "http://evil.test"},
        {"Host": "localhost.evil.test"},
        {"Host": "127.0.0.1.evil.test:80"},
        {"Host": "localhost:80@evil.test"},
        {"Host": "127.0.0.2"},
        {"Forwarded": "for=127.0.0.1"},
        {"X-Forwarded-For": "127.0.0.1"},
        {"X-Forwarded-Anything": ""},
        {"X-Real-IP": "127.0.0.1"},
    ],
)
def test_foreign_or_relayed_request_is_refused(seeded_app, headers):
    assert refusal(seeded_app.operator.get("/__hermes_missions", headers=headers)) == (403, "loopback_only")


@pytest.mark.parametrize("headers", [{"Daphne-Root-Path": "/static"}, {"X-Forwarded-For": "127.0.0.1"}])
def test_relay_header_that_daphne_could_consume_is_refused_too(server, headers):
    assert refusal(server.operator.get("/__hermes_missions", headers=headers)) == (403, "loopback_only")


def test_peer_that_is_not_loopback_is_refused():
    with pytest.raises(checks.LoopbackOnly):
        checks.admit(scope(peer="192.0.2.1"))


@pytest.mark.parametrize("host", ["localhost", "localhost:9", "127.0.0.1:9", "[::1]:9"])
def test_loopback_names_work_on_any_port(seeded_app, host):
    headers = {"Host": host, "Origin": f"http://{host}"}
    assert seeded_app.visitor.get("/__hermes_missions", headers=headers).json()["total"] == 1


@pytest.mark.parametrize(
    "origin", ["null", "", "http://127.0.0.1:1", "https://127.0.0.1:{port}", "http://localhost:{port}"]
)
def test_any_other_origin_is_refused(seeded_app, origin):
    headers = {"Origin": origin.format(port=seeded_app.port)}
    assert refusal(seeded_app.operator.get("/__hermes_missions", headers=headers)) == (403, "bad_origin")


def test_socket_with_a_foreign_host_and_matching_origin_is_refused(server):
    with socket.create_connection(("127.0.0.1", server.port)) as ours, pytest.raises(InvalidStatus, match="403"):
        connect(f"ws://evil.test:{server.port}/__live", sock=ours, origin=f"http://evil.test:{server.port}")


def test_checks_run_before_the_body_is_parsed(app):
    response = app.visitor.post("/__hermes_missions/commit?demo=1", content=b"{not json")

    assert refusal(response) == (403, "invalid_token")
    assert "mission-control token" in response.json()["error"]


def test_bad_token_never_falls_back_to_the_cookie(app):
    client, _ = app.unlocked_client()

    assert client.get("/admin/").status_code == 200
    assert refusal(client.get("/admin/", headers={TOKEN_HEADER: "wrong"})) == (403, "invalid_token")
    assert refusal(client.get("/admin/", headers={TOKEN_HEADER: app.agent_token})) == (403, "forbidden_scope")


def test_minted_agent_token_previews_but_never_commits(app):
    minted = app.operator.post("/__agent_token").json()
    agent = app.client(minted["token"])
    draft_id = agent.post("/__hermes_missions/preview", json=make_plan()).json()["draft_id"]

    assert refusal(agent.post("/__hermes_missions/commit", json={"draft_id": draft_id})) == (403, "forbidden_scope")
    assert not app.file.exists()
    lifetime = timezone.datetime.fromisoformat(minted["expires_at"]) - timezone.now()
    assert timedelta(minutes=110) < lifetime <= timedelta(hours=2)


def test_expired_agent_token_is_refused(settings):
    settings.ADMIN_MODE = True
    fresh, expired = (agent_token_issue(expires_at=timezone.now() + timedelta(minutes=m)) for m in (1, -1))

    assert checks.admit(scope(token=fresh)).role == "agent"
    for path in ("/__hermes_missions/preview", "/__hermes_missions/commit"):
        with pytest.raises(checks.InvalidToken):
            checks.admit(scope(token=expired, path=path))


def test_no_html_holds_a_token_and_no_page_can_be_framed(seeded_app):
    client, key = seeded_app.unlocked_client()

    for path in ("/agents/hermes", "/agents/claude-code/editor", "/admin/", "/nothing"):
        response = client.get(path, headers={"Accept": "text/html"})
        assert "<html" in response.text
        for secret in ("mc_operator_", "mc_agent_", key):
            assert secret not in response.text
        assert response.headers["x-frame-options"] == "DENY"
        assert "frame-ancestors 'none'" in response.headers["content-security-policy"]
        assert response.headers["content-security-policy"].startswith("default-src 'self'; ")
        assert "unsafe" not in response.headers["content-security-policy"]


def test_keys_in_mission_text_are_masked_for_all_but_the_operator(app):
    goal = make_goal(full_prompt=f"/goal Deploy with {KEY}", done_when=KEY, estimate=KEY, checks=[KEY])
    mission = app.post("create", make_plan(title=f"Use {KEY}", binary_outcome=KEY, mini_goals=[goal])).json()[
        "mission"
    ]
    goal_id = mission["mini_goals"][0]["id"]
    app.post("notes", {"goalId": goal_id, "notes": KEY})
    app.post("verdict", {"achieved": True, "note": KEY})
    pages = (f"/agents/hermes?goal={goal_id}", f"/agents/hermes/editor?from={mission['id']}")

    for path in ("/__hermes_missions", f"/__hermes_missions/goal?id={goal_id}", *pages):
        assert KEY in app.operator.get(path).text
        for client in (app.visitor, app.agent):
            assert "[masked]" in client.get(path).text
            assert KEY not in client.get(path).text
    app.post("clear", {"confirm": "clear"})
    assert "0 earlier missions" in app.visitor.get("/agents/hermes/archive?q=Zx81kQ").text
    assert "1 earlier mission" in app.operator.get("/agents/hermes/archive?q=Zx81kQ").text


def test_socket_carries_no_content_and_obeys_no_frame(seeded):
    before = seeded.file.read_bytes()
    with connect(f"ws://127.0.0.1:{seeded.port}/__live", proxy=None) as live:
        live.send(f'{{"tick": "{seed_goal(2)}"}}')
        seeded.post("preview", make_plan())

        assert live.recv(timeout=20) == "changed"
    assert seeded.file.read_bytes() == before
