"""The real server, stopped and killed in mid-flight."""

import json
import signal

import pytest

from runs.limits import RUN_LIMITS
from tests.support.autopilot import Piloted
from tests.support.server import wait_until


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL], ids=["stop", "kill"])
def test_it_goes_on_by_itself_and_starts_nothing_twice(own_rig, how):
    rig = own_rig()
    mission = Piloted(rig, {1: [], 2: [1]})
    mission.crew.hold(1)
    mission.start()
    wait_until(lambda: mission.crew.asked(1), timeout=90)

    rig.server.stop(how)
    rig.server.start()

    assert mission.rests() == ["review", "review"]
    assert [len(mission.runs_of(number)) for number in (1, 2)] == [1, 1]


@pytest.mark.stand_in
@pytest.mark.only("claude-code")
def test_run_that_keeps_going_down_with_the_server_is_paused(own_rig):
    rig = own_rig()
    mission = Piloted(rig, {1: []})
    for _ in range(RUN_LIMITS.crashes):
        mission.crew.hold(1)
    mission.start()

    for crash in range(RUN_LIMITS.crashes):
        wait_until(lambda crash=crash: len(mission.crew.asked(1)) > crash)
        rig.server.stop(signal.SIGKILL)
        rig.server.start()

    assert "5 times in a row" in mission.reaches(1, "paused").read()["reason"]


@pytest.mark.stand_in
@pytest.mark.only("claude-code")
def test_with_admin_mode_off_it_starts_nothing_and_status_only_shows_it(own_rig):
    rig = own_rig()
    mission = Piloted(rig, goal1={"actor": "human"}).start()
    rig.server.stop()
    mission_id, stored = mission.mission["id"], rig.server.stored()
    stored["missions"][mission_id]["mini_goals"][0]["status"] = "done"
    rig.server.write(stored)

    assert "Autopilot is on" in rig.server.run("status").stdout
    assert json.loads(rig.server.run("status", "--json").stdout)["autopilot"]["state"] == "on"
    rig.server.env["HERMES_DASHBOARD_ADMIN"] = ""
    rig.server.start()
    assert "Admin mode is off, so it starts nothing." in rig.server.operator.get("/agents/hermes").text
    rig.server.stop()
    assert rig.server.sql("SELECT id FROM missions_run") == []

    rig.server.env["HERMES_DASHBOARD_ADMIN"] = "1"
    rig.server.start()
    mission.reaches(3, "review")
