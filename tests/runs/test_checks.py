"""The operator's checks: which ones run, within what bounds, and what follows when one fails."""

import pytest

from tests.support.model import Step
from tests.support.plans import make_goal, make_plan
from tests.support.runs import Run
from tests.support.server import wait_until
from tests.support.strays import as_daemon, until_running, without_environment


def test_only_submitted_checks_run_and_they_are_remembered(memory_rig):
    memory_rig.server.post("create", make_plan(mini_goals=[make_goal(checks=["touch proposed"])]))
    first = Run.start(memory_rig)
    assert first.reaches("review")["checks"] == []
    assert "Nothing was verified" in memory_rig.server.operator.get(f"/agents/hermes/runs/{first.id}").text
    first.post("stop")

    Run.start(memory_rig, checks=["touch submitted"]).reaches("review")

    assert [path.name for path in memory_rig.workspace.iterdir()] == ["submitted"]
    mission = memory_rig.server.missions()["mission"]
    assert mission["workspace"] == str(memory_rig.workspace)
    assert mission["mini_goals"][0]["checks"] == ["touch submitted"]


def test_claim_that_never_passes_pauses_with_the_check_on_show(memory_rig):
    memory_rig.model.says(*[Step(shell="echo more >> notes.txt"), "Done."] * 4)
    run = Run.start(memory_rig, checks=["test -f out.csv"])

    paused = run.reaches("paused")

    assert paused["turns"] == 4
    assert paused["checks"][0]["passed"] is False
    assert memory_rig.server.missions()["mission"]["mini_goals"][0]["status"] != "done"
    assert run.post("accept").status_code == 409
    (memory_rig.workspace / "out.csv").touch()
    run.post("resume")
    run.reaches("review")


def test_check_is_bounded_in_time_and_output(memory_rig, settings):
    settings.CHECK_TIMEOUT = 1
    sleeper = memory_rig.sleeper()

    paused = Run.start(memory_rig, checks=[f"yes | head -c 5000000; {sleeper.command}"], maxTurns=1).reaches("paused")

    (check,) = paused["checks"]
    assert check["passed"] is False
    assert len(check["output"]) < 8100
    assert sleeper.count == 0
    assert "stopped after 1 seconds" in check["output"]


@pytest.mark.parametrize("leave", [without_environment, as_daemon])
def test_check_that_leaves_a_process_passes_and_the_process_ends(memory_rig, bystander, leave):
    sleeper = memory_rig.sleeper()
    command = f"{leave(sleeper.command)}\n{until_running(sleeper)}; echo started"

    (check,) = Run.start(memory_rig, checks=[command]).reaches("review")["checks"]

    assert check["passed"] is True
    assert check["output"] == "started"
    assert sleeper.count == 0


def test_check_with_a_daemon_is_stopped_at_its_time_limit(memory_rig, settings):
    settings.CHECK_TIMEOUT = 0.5
    sleeper = memory_rig.sleeper()
    command = f"{as_daemon(sleeper.command)}; {sleeper.command}"

    (check,) = Run.start(memory_rig, checks=[command], maxTurns=1).reaches("paused")["checks"]

    assert check["output"] == "[It was stopped after 0.5 seconds.]"
    assert sleeper.count == 0


def test_pause_during_a_check_costs_no_turn_and_shows_the_files(memory_rig):
    memory_rig.model.says(Step(shell="touch made"), "The real summary.", "Nothing more.")
    run = Run.start(memory_rig, checks=["until test -f go; do sleep 0.1; done"])
    wait_until(lambda: "Running check" in run.read()["reason"], timeout=60)

    assert run.post("pause").json()["run"]["changes"]["files"] == [{"path": "made", "kind": "added"}]
    (memory_rig.workspace / "go").touch()
    run.post("resume")

    review = run.reaches("review")
    assert (review["turns"], review["summary"]) == (1, "The real summary.")


def test_folder_that_has_gone_says_so(memory_rig):
    memory_rig.model.says(Step(shell=f"rmdir {memory_rig.workspace}"), "Finished.")

    assert "folder is gone" in Run.start(memory_rig, checks=["true"]).reaches("failed")["reason"]
