import random
import signal
import time

import pytest

from tests.support.autopilot import DIAMOND, Piloted
from tests.support.folders import names_in
from tests.support.model import Step
from tests.support.server import wait_until


@pytest.mark.stand_in
@pytest.mark.only("claude-code")
def test_server_killed_again_and_again_during_one_mission(own_rig, size):
    rig, chance, kills = own_rig(), random.Random(1), size(4, 30)
    mission = Piloted(rig, DIAMOND)
    for number in DIAMOND:
        mission.crew.first(number, *[Step("Still thinking", delay=0.2, shell="true")] * (1 + kills // 4))
    mission.start()

    for _ in range(kills):
        time.sleep(chance.random() * 0.7)
        assert mission.read()["reason"] == "", "the mission must still be under way when it is killed"
        rig.server.stop(signal.SIGKILL)
        rig.server.start()
        wait_until(lambda: "interrupted" not in map(mission.state, DIAMOND))
        # A run that went down five times in a row waits for the operator.
        for number in (number for number in DIAMOND if mission.state(number) == "paused"):
            run = mission.reaches(number, "paused")
            assert "times in a row" in run.read()["reason"]
            run.must("resume")

    assert mission.rests() == ["review"] * 6
    assert [len(mission.runs_of(number)) for number in DIAMOND] == [1] * 6
    assert (mission.ticked, names_in(rig.workspace)) == ([], [])
    mission.reaches(6, "review").must("accept", confirm=True)
    assert (mission.ticked, names_in(rig.workspace)) == ([*DIAMOND], [f"{number}.txt" for number in DIAMOND])
    assert rig.server.sql("PRAGMA integrity_check") == [("ok",)]
