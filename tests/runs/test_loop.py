"""A run on each agent's own goal loop."""

import signal

import pytest

from tests.support.model import MODELS, Step
from tests.support.runs import Run
from tests.support.server import wait_until


def done_count(rig):
    return sum(goal["status"] == "done" for goal in rig.server.missions()["mission"]["mini_goals"])


def test_three_judged_turns_end_in_review_and_only_accept_ticks(rig):
    rig.model.says("First try.", "Second try.", "All twelve pages exist.")
    rig.model.judges("continue", "continue", "done")
    run = Run.start(rig, model=MODELS[1])

    review = run.reaches("review")

    assert [(one["verdict"], one["reason"]) for one in review["verdicts"]] == [
        *[("continue", "Judged continue")] * 2,
        ("done", "Judged done"),
    ]
    assert (review["turns"], review["summary"], done_count(rig)) == (3, "All twelve pages exist.", 0)
    assert {asked.model for asked in rig.model.asked} == {MODELS[1]}
    assert "Do step 1" in rig.model.asked[0].text
    assert run.post("accept").json()["run"]["state"] == "accepted"
    assert done_count(rig) == 1

    Run.start(rig, goal=3).reaches("review")
    assert "All twelve pages exist." in rig.model.asked[-1].text
    assert rig.model.asked[-1].model != MODELS[1]


def test_false_claim_gets_the_output_then_makes_the_file(rig):
    rig.model.says("Done!", Step(shell="echo 1,2 > out.csv"), "Now it exists.")

    review = Run.start(rig, checks=["true", "cat out.csv"]).reaches("review")

    assert "out.csv: No such file" in rig.model.asked[1].last
    assert review["checks"][1] == {
        "command": "cat out.csv",
        "passed": True,
        "output": "1,2",
        "passedBefore": None,
        "label": None,
    }
    assert review["changes"]["files"] == [{"path": "out.csv", "kind": "added"}]


def test_default_budget_outlasts_the_agents_own_and_an_unknown_cost_is_not_zero(rig):
    rig.model.judges("continue")

    run = Run.start(rig)

    paused = run.reaches("paused")

    assert paused["turns"] == 20
    assert paused["costUsd"] is None if rig.agent == "hermes" else paused["costUsd"] > 0
    rig.model.judges("done")
    run.post("resume")
    assert run.reaches("review")["turns"] == 21


@pytest.mark.only("claude-code")
def test_cost_cap_pauses(rig):
    rig.model.judges("continue")

    paused = Run.start(rig, maxCostUsd=0.02).reaches("paused")

    assert paused["costUsd"] >= 0.02
    assert paused["turns"] < 9
    assert "$0.02" in paused["reason"]


def test_stop_in_the_middle_of_a_tool_leaves_nothing_running(rig):
    sleeper = rig.sleeper()
    rig.model.says(Step(shell=sleeper.command), "Finished.")
    run = Run.start(rig)
    wait_until(lambda: sleeper.count == 1, timeout=60)

    assert run.post("stop").json()["run"]["state"] == "stopped"

    assert sleeper.count == 0
    assert run.post("resume").status_code == 409


def test_judge_error_does_not_end_the_run(rig):
    rig.model.judges("error", "error", "error", "done")

    verdicts = Run.start(rig).reaches("review")["verdicts"]

    assert (verdicts[0]["verdict"], verdicts[-1]["verdict"]) == ("error", "done")


def test_provider_error_fails_and_can_be_resumed(rig):
    rig.model.says("Working.", Step(status=400))
    rig.model.judges("continue", "done")
    run = Run.start(rig)
    assert "400" in run.reaches("failed")["reason"]

    rig.model.says("Back again.")
    run.post("resume")

    assert run.reaches("review")["summary"] == "Back again."


def test_crash_interrupts_and_resume_goes_on(own_rig):
    rig = own_rig()
    rig.model.says("Remember the heron.", Step("Never ending", holds=(1,)), "Finished.")
    rig.model.judges("continue", "done")
    run = Run.start(rig)
    wait_until(lambda: len(rig.model.asked) == 2 and run.read()["turns"], timeout=60)

    rig.server.stop(signal.SIGKILL)
    rig.server.start()

    run.reaches("interrupted")
    run.post("resume")
    assert run.reaches("review")["turns"] == 2
    assert "Remember the heron." in rig.model.asked[-1].text


def test_long_prompt_arrives_whole_with_the_criteria_first(rig):
    prompt = "Draft " + "🙂 word " * 2000 + "the last word\nVerify: the file is there"

    Run.start(rig, prompt=prompt).reaches("review")

    assert "the last word" in rig.model.asked[0].text
    assert ": the file is there" in rig.model.judged[0].text


def test_what_the_agent_started_lasts_through_the_checks_and_no_longer(rig):
    sleeper = rig.sleeper()
    (rig.workspace / "serve.sh").write_text(f"setsid {sleeper.command} >/dev/null 2>&1 &\necho $! > pid")
    rig.model.says(Step(shell="sh serve.sh"), "The server is up.")

    review = Run.start(rig, checks=["sleep 1; grep -q nap /proc/$(cat pid)/cmdline"]).reaches("review")

    assert (review["turns"], sleeper.count) == (1, 0)


def test_goal_attaches_no_file_and_its_text_arrives_exact(rig):
    (rig.workspace / "secret.txt").write_text("kingfisher")

    Run.start(rig, prompt="Look at @secret.txt and @file:secret.txt").reaches("review")

    assert "@secret.txt" in rig.model.asked[0].text
    assert "kingfisher" not in rig.model.asked[0].text
