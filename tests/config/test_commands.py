import json
import signal
from importlib.metadata import version

import psutil
import pytest
from django.core.management import CommandError, call_command

from tests.support.http import refusal
from tests.support.plans import SEEDS, SEEDS_TITLE, seed_goal
from tests.support.server import wait_until


def test_serve_listens_on_loopback_only_and_keeps_its_state_private(server):
    sockets = psutil.Process(server.process.pid).net_connections()

    assert [tuple(s.laddr) for s in sockets if s.status == "LISTEN"] == [("127.0.0.1", server.port)]
    assert server.state.stat().st_mode & 0o777 == 0o700
    assert {(server.state / name).stat().st_mode & 0o777 for name in ("token", "agent-token")} == {0o600}
    assert server.log.read_text().count(server.token) == 1
    assert "Admin mode is on" in server.log.read_text()


def test_second_server_on_the_same_state_folder_says_so(server):
    result = server.run("serve", "--no-browser", "--port", "0")

    assert result.returncode == 1
    assert "already running" in result.stderr
    assert server.run("token").stdout == f"{server.token}\n"


def test_busy_port_says_so(server, own_server):
    result = own_server().run("serve", "--no-browser", "--port", str(server.port))

    assert result.returncode == 1
    assert f"port {server.port}: address already in use" in result.stderr


def test_runserver_is_the_same_gated_server_and_only_1_turns_admin_mode_on(own_server):
    server = own_server(env={"HERMES_DASHBOARD_ADMIN": "true"}).start("runserver", "--no-browser", "--noreload")

    assert server.visitor.get("/admin/").status_code == 403
    assert refusal(server.post("preview")) == (403, "admin_disabled")
    assert wait_until(lambda: "Admin mode is off" in server.log.read_text())
    assert "127.0.0.1 only" in server.run("runserver", "0.0.0.0:8000").stderr


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_token_and_tick_say_when_no_server_runs(own_server, settings, how):
    server = own_server().start(preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler))
    server.stop(how)
    settings.STATE_DIR = server.state

    assert "Traceback" not in server.log.read_text()
    for command in (["token"], ["tick", "1"]):
        with pytest.raises(CommandError, match="not running"):
            call_command(*command)


def test_status_needs_no_server_and_writes_nothing(own_server):
    server = own_server()
    server.use_sample("older-dashboard")

    text = server.run("status").stdout

    assert SEEDS_TITLE in text
    assert "1 of 4 goals done" in text
    assert "Next: 2. Collect the shelf (you)" in text
    assert not server.state.exists()


def test_status_says_when_no_mission_is_active(app, capsys):
    call_command("status")

    assert capsys.readouterr().out == "No active mission.\n"


def test_status_as_json_names_the_mission_and_its_next_goal(seeded_app):
    answer = json.loads(call_command("status", "--json"))

    assert answer["ok"] is True
    assert answer["active"] == SEEDS
    assert answer["next_goal"]["id"] == seed_goal(2)


def test_status_fails_on_an_unreadable_store(app, capsys):
    app.use_sample("truncated")

    with pytest.raises(CommandError, match="line 66"):
        call_command("status", "--json")

    assert json.loads(capsys.readouterr().out)["code"] == "store_unreadable"


def test_tick_goes_by_the_number_on_the_card(server, settings):
    settings.STATE_DIR = server.state
    server.use_sample("edited-by-agent")

    def statuses():
        return [goal["status"] for goal in server.missions()["mission"]["mini_goals"]]

    assert "Import old rota (2 of 4 done)" in server.run("tick", "9").stdout
    assert statuses() == ["done", "queued", "done", "queued"]
    call_command("tick", "1", "--undo")
    assert statuses() == ["queued", "queued", "done", "queued"]
    with pytest.raises(CommandError, match="The goals are: 1, 2, 9, 3"):
        call_command("tick", "4")


def test_help_and_version_are_the_products_own(own_server):
    program = own_server()

    assert program.run("--version").stdout.strip() == version("mission-control")
    assert "Lock every unlocked browser" in program.run("--help").stdout
