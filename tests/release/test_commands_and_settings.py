"""A script or a service file that was written for a release still works."""

import json
from copy import copy

from tests.release import fact_file, interface
from tests.release.compatibility import broken_promises

CHECKED_SETTINGS = [
    "MISSION_CONTROL_HERMES_TRANSPORT",
    *(f"MISSION_CONTROL_{name}_TIMEOUT" for name in ("START", "SILENCE", "ANSWER", "CHECK", "IDLE")),
]
AGENT_SETTINGS = ["MISSION_CONTROL_HERMES_BIN", "MISSION_CONTROL_CLAUDE_BIN"]


def run_with(server, settings, *arguments):
    changed = copy(server)
    changed.env = server.env | settings
    return changed.run(*arguments)


def test_every_command_keeps_its_flags(release, untouched):
    released = fact_file.read(release / "commands.txt")

    assert broken_promises(released, interface.commands(untouched.server, list(released))) == []


def test_tick_takes_a_goals_number(in_use):
    ran = in_use.server.run("tick", "1", "--undo")

    assert in_use.server.missions()["mission"]["mini_goals"][0]["status"] == "queued", ran.stderr


def test_status_reads_the_missions_in_hermes_home(untouched, tmp_path):
    (tmp_path / "missions.json").write_bytes(untouched.missions_file.replace(b"canal wildlife", b"pond life"))

    status = json.loads(run_with(untouched.server, {"HERMES_HOME": str(tmp_path)}, "status", "--json").stdout)

    assert status.keys() >= {"ok", "active", "mission", "next_goal", "warnings"}
    assert status["mission"]["title"] == "Publish a field guide to pond life"


def test_state_folder_is_where_its_setting_says_and_tells_how_to_reach_the_server(untouched):
    server = untouched.server
    assert server.env["MISSION_CONTROL_HOME"] == str(server.state)

    assert (server.state / "token").read_text().strip() == server.token
    assert int((server.state / "port").read_text()) == server.port


def test_admin_setting_allows_changes(untouched):
    assert untouched.server.env["HERMES_DASHBOARD_ADMIN"] == "1"

    assert untouched.server.visitor.get("/__hermes_status").json()["admin"] is True


def test_transport_and_timeouts_are_still_read(untouched):
    complaints = run_with(untouched.server, dict.fromkeys(CHECKED_SETTINGS, "nonsense"), "check").stderr

    assert [name for name in CHECKED_SETTINGS if name not in complaints] == []


def test_program_settings_name_what_is_run(untouched, tmp_path):
    for name in AGENT_SETTINGS:
        (tmp_path / name).write_text('#!/bin/sh\ntouch "$0.ran"\n')
        (tmp_path / name).chmod(0o755)

    settings = {name: str(tmp_path / name) for name in (*AGENT_SETTINGS, "MISSION_CONTROL_GRAPHIFY_BIN")}

    said = run_with(untouched.server, settings, "doctor").stdout

    assert [name for name in AGENT_SETTINGS if not (tmp_path / f"{name}.ran").exists()] == []
    assert "graphify: not installed" in said
