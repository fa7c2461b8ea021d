"""Commands that act as the operator refuse what the server started."""

import shlex

import pytest

from tests.support.model import Step
from tests.support.runs import Run, goal_ids
from tests.support.server import PROGRAM
from tests.support.strays import as_daemon

ADVICE = "use the MCP tool `report_goal`, or say so in your reply"
one_agent = pytest.mark.only("claude-code")


def agent_runs(rig, script):
    """Gives what the model is told of the output."""
    (path := rig.workspace / "work.sh").write_text(f"exec 2>&1\n{script}\n")
    rig.model.says(Step(shell=f"sh {path}"), "Finished.")
    rig.chat(yolo=True)
    return rig.model.asked[-1].last


def check_runs(rig, *commands):
    """Gives the output of each, with its exit code."""
    review = Run.start(rig, checks=[f"{command}; echo exit $?" for command in commands]).reaches("review")
    return [check["output"] for check in review["checks"]]


def statuses(rig):
    return {goal["status"] for goal in rig.server.missions()["mission"]["mini_goals"]}


def test_agent_can_neither_tick_nor_get_the_token(rig):
    goal_ids(rig)

    told = agent_runs(rig, f"{PROGRAM} tick 2; {PROGRAM} token")

    assert told.count(ADVICE) == 2
    assert "done" not in statuses(rig)
    assert rig.server.token not in rig.model.asked[-1].text


def test_agent_cannot_start_a_task(rig):
    before = rig.server.operator.get("/__tasks").json()

    assert ADVICE in agent_runs(rig, f"{PROGRAM} do 'Write a letter'")
    assert rig.server.operator.get("/__tasks").json() == before


def test_daemon_with_no_environment_is_refused_too(rig):
    asking = f"MISSION_CONTROL_HOME={rig.server.state} {PROGRAM} token >answer 2>&1; touch answered"
    script = f"{as_daemon(f'sh -c {shlex.quote(asking)}')}\nuntil test -e answered; do sleep 0.05; done; cat answer"

    assert ADVICE in agent_runs(rig, script)


def test_agent_can_read_the_status(rig):
    goal_ids(rig)

    assert "Next: 1." in agent_runs(rig, f"{PROGRAM} status")


@one_agent
def test_agent_is_the_operator_of_a_server_with_another_state_folder(rig, server):
    agent_runs(rig, f"MISSION_CONTROL_HOME={server.state} {PROGRAM} token >printed")

    assert (rig.workspace / "printed").read_text() == f"{server.token}\n"


@one_agent
def test_check_is_refused_every_command_that_acts_as_the_operator(rig):
    commands = ["tick 1 --undo", "token", "lock", "serve --no-browser --port 0", "runserver 0", "shell", "dumpdata"]

    outputs = check_runs(rig, *(f"{PROGRAM} {command}" for command in commands))

    assert [output.split("`")[1] for output in outputs] == [command.split()[0] for command in commands]
    assert {output.partition(ADVICE)[2] for output in outputs} == {".\nexit 1"}


@one_agent
def test_check_can_neither_install_nor_open_the_browser(rig):
    # With no program on its PATH, a command that was let through would reach no service manager and no browser.
    commands = ["install --yes", "uninstall --yes", "open"]

    outputs = check_runs(rig, *(f"PATH=/nowhere {PROGRAM} {command}" for command in commands))

    assert [output.partition(ADVICE)[2] for output in outputs] == [".\nexit 1"] * 3


@one_agent
def test_check_may_use_the_commands_that_only_look(rig):
    outputs = check_runs(rig, *(f"{PROGRAM} {command}" for command in ("status", "mcp", "doctor", "help tick")))

    assert [output.splitlines()[-1] for output in outputs] == ["exit 0"] * 4


@one_agent
def test_state_folder_is_recognised_under_another_name(rig):
    (alias := rig.workspace / "alias").symlink_to(rig.server.state)

    assert ADVICE in agent_runs(rig, f"MISSION_CONTROL_HOME={alias} {PROGRAM} token")


@one_agent
def test_operator_is_not_refused_while_an_agent_works(rig):
    rig.model.says(step := Step("One two", holds=(1,)))
    turn = rig.send().until_text("One")

    printed = rig.server.run("token").stdout
    step.release()
    turn.finish()

    assert printed == f"{rig.server.token}\n"
