import re
import time

from django.core.management import call_command

from config.gate import credentials
from tests.support.http import refusal
from tests.support.server import wait_until


def exchange(client, key):
    return client.get("/__token", headers={"X-Mission-Control-Key": key})


def test_unlock_gives_a_cookie_and_a_key_and_leads_to_the_board(app):
    response = app.client().get(app.unlock_url)

    assert response.headers["location"].startswith("/agents/hermes#key=")
    assert "HttpOnly" in response.headers["set-cookie"]
    assert "SameSite=Lax" in response.headers["set-cookie"]
    assert app.token not in str(response.headers.items())


def test_only_the_operators_token_unlocks(app):
    for token in ("", "wrong", "é", app.agent_token):
        for name in ("token", "ticket"):
            response = app.client().get("/unlock", params={name: token})
            assert refusal(response) == (403, "invalid_token")
            assert "set-cookie" not in response.headers


def test_the_key_yields_the_token_and_the_cookie_never_does(app):
    client, key = app.unlocked_client()

    assert refusal(client.get("/__token")) == (403, "invalid_token")
    assert refusal(exchange(client, next(iter(client.cookies.values())))) == (403, "invalid_token")
    assert exchange(app.client(), key).json() == {"ok": True, "token": app.token}


def test_unlock_outlives_a_restart_but_tokens_do_not(own_server):
    server = own_server().start()
    client, key = server.unlocked_client()
    old_operator, old_agent = server.operator, server.agent
    server.stop()
    server.start()

    assert client.get("/admin/").status_code == 200
    assert exchange(client, key).json()["token"] == server.token
    for stale in (old_operator, old_agent):
        assert refusal(stale.post("/__hermes_missions/preview")) == (403, "invalid_token")


def test_lock_revokes_the_cookie_and_the_key_until_the_next_unlock(app):
    client, key = app.unlocked_client()

    call_command("lock")

    assert refusal(client.get("/admin/")) == (403, "invalid_token")
    assert refusal(exchange(client, key)) == (403, "invalid_token")
    assert app.unlocked_client()[0].get("/admin/").status_code == 200


def test_launch_ticket_expires(monkeypatch):
    ticket, issued_at = credentials.launch_ticket(), time.time()

    for age, is_good in ((110, True), (130, False)):
        monkeypatch.setattr(time, "time", lambda age=age: issued_at + age)
        assert credentials.is_launch_ticket(ticket) is is_good


def test_serve_opens_a_browser_with_no_secret_on_its_command_line(own_server, tmp_path):
    browser, seen = tmp_path / "browser", tmp_path / "argv"
    browser.write_text(f'#!/bin/sh\necho "$@" > {seen}\n')
    browser.chmod(0o755)
    server = own_server(env={"BROWSER": str(browser)}).start("serve")
    page = server.state / "open.html"

    assert wait_until(lambda: seen.exists() and seen.read_text()).strip() == page.as_uri()
    assert page.stat().st_mode & 0o777 == 0o600
    assert server.token not in page.read_text()
    link = re.search(r'href="(.*?)"', page.read_text())[1]
    assert "#key=" in server.client().get(link).headers["location"]
