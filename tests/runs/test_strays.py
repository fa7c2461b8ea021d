"""What a check or an agent leaves running is ended, however it hid, and holds nothing up."""

import signal

import psutil
import pytest

from tests.support.model import Step
from tests.support.runs import Run
from tests.support.server import wait_until
from tests.support.strays import as_daemon, keepers_under, until_running, without_environment


def script_for_the_agent(rig, text):
    (script := rig.workspace / "work.sh").write_text(f"exec >/dev/null 2>&1\n{text}\n")
    return Step(shell=f"sh {script}")


@pytest.mark.parametrize("leave", [without_environment, as_daemon])
def test_what_an_agent_leaves_ends_with_its_turn(rig, bystander, leave):
    sleeper = rig.sleeper()
    step = script_for_the_agent(rig, f"{leave(sleeper.command)}\n{until_running(sleeper)}; touch started")
    rig.model.says(step, "Finished.")

    rig.chat(yolo=True)

    assert (rig.workspace / "started").exists()
    assert sleeper.count == 0


@pytest.mark.only("claude-code")
@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL], ids=["shutdown", "crash"])
def test_daemon_of_a_check_does_not_outlive_a_restart(own_rig, bystander, how):
    rig = own_rig()
    daemon = rig.sleeper()
    # The check ends once the server is gone, so that only the daemon is left for the next server to find.
    wait = f"while kill -0 {rig.server.process.pid} 2>/dev/null; do sleep 0.05; done"
    run = Run.start(rig, checks=[f"{as_daemon(daemon.command)}; {wait}"])
    wait_until(lambda: daemon.count == 1, timeout=90)
    keepers = keepers_under(rig.server.process.pid)

    rig.server.stop(how)
    rig.server.start()

    assert daemon.count == 0
    assert psutil.wait_procs(keepers, timeout=20)[1] == []
    run.reaches("interrupted")


def test_daemon_that_an_agent_starts_after_a_crash_ends_at_the_restart(own_rig, bystander):
    rig = own_rig()
    daemon = rig.sleeper()
    wait = f"touch waiting; while kill -0 {rig.server.process.pid}; do sleep 0.05; done"
    later = f'setsid sh -c "{wait}; {as_daemon(daemon.command)}"'
    # The subshell orphans it. An agent that is asked to stop at the crash would otherwise end it first.
    rig.model.says(script_for_the_agent(rig, f"({later} &)\n{rig.sleeper().command}"), "Finished.")
    rig.send(yolo=True, detach=True)
    wait_until((rig.workspace / "waiting").exists, timeout=90)

    rig.server.stop(signal.SIGKILL)
    wait_until(lambda: daemon.count == 1)
    rig.server.start()

    assert daemon.count == 0
