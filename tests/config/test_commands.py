import json
import signal
from importlib.metadata import version

import psutil
import pytest

from tests.support.plans import SEEDS, SEEDS_TITLE, seed_goal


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


def test_runserver_is_the_same_gated_server(own_server):
    server = own_server().start("runserver", "--no-browser", "--noreload")

    assert server.visitor.get("/admin/").status_code == 403
    assert "127.0.0.1 only" in server.run("runserver", "0.0.0.0:8000").stderr


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_token_and_tick_say_when_no_server_runs(own_server, how):
    server = own_server().start(preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler))
    server.stop(how)

    assert "Traceback" not in server.log.read_text()
    for command in (["token"], ["tick", "1"]):
        result = server.run(*command)
        assert (result.returncode, result.stdout) == (1, "")
        assert "not running" in result.stderr


def test_status_needs_no_server_and_writes_nothing(own_server):
    server = own_server()
    assert server.run("status").stdout == "No active mission.\n"
    server.use_sample("older-dashboard")

    text = server.run("status").stdout
    answer = json.loads(server.run("status", "--json").stdout)

    assert SEEDS_TITLE in text
    assert "1 of 4 goals done" in text
    assert "Next: 2. Collect the shelf (you)" in text
    assert (answer["ok"], answer["active"], answer["next_goal"]["id"]) == (True, SEEDS, seed_goal(2))
    assert not server.state.exists()


def test_status_fails_on_an_unreadable_store(server):
    server.use_sample("truncated")
    result = server.run("status", "--json")

    assert result.returncode == 1
    assert json.loads(result.stdout)["code"] == "store_unreadable"
    assert "line 66" in result.stderr


def test_tick_goes_by_the_number_on_the_card(server):
    server.use_sample("edited-by-agent")

    def statuses():
        return [goal["status"] for goal in server.missions()["mission"]["mini_goals"]]

    assert "Import old rota (2 of 4 done)" in server.run("tick", "9").stdout
    assert statuses() == ["done", "queued", "done", "queued"]
    assert server.run("tick", "1", "--undo").returncode == 0
    assert statuses() == ["queued", "queued", "done", "queued"]
    assert "The goals are: 1, 2, 9, 3" in server.run("tick", "4").stderr


def test_help_and_version_are_the_products_own(own_server):
    program = own_server()

    assert program.run("--version").stdout.strip() == version("mission-control")
    assert "Lock every unlocked browser" in program.run("--help").stdout
